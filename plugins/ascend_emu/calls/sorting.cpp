#include <algorithm>
#include <cmath>

#include "ascend_emu/calls/calls.h"
#include "ascend_emu/repeats.h"

namespace tilescope::emu {
namespace {

constexpr int64_t kPairsPerRepeat = 32;
constexpr int kLists = 4;
constexpr int64_t kLongestList = 4095;

struct Pair {
  uint32_t score, index;
};
constexpr int64_t kPairBytes = sizeof(Pair);

/// By falling score. A NaN comes first, so that the order is total.
auto precedes(Element element) {
  return [element](const Pair& a, const Pair& b) {
    const double first = realOf(a.score, element);
    const double second = realOf(b.score, element);
    return first > second || (std::isnan(first) && !std::isnan(second));
  };
}

std::vector<Pair> readPairs(const Call& call, const Operand& from, int64_t first, int64_t count) {
  if (count == 0) return {};
  const std::byte* bytes = call.read(from, first * kPairBytes, count * kPairBytes);
  std::vector<Pair> pairs(count);
  std::memcpy(pairs.data(), bytes, count * kPairBytes);
  return pairs;
}

void writePairs(const Call& call, int64_t first, std::span<const Pair> pairs) {
  if (pairs.empty()) return;
  std::memcpy(call.write(call.operands[0], first * kPairBytes, std::ssize(pairs) * kPairBytes),
              pairs.data(), pairs.size_bytes());
  call.core.counts.vector_elements += std::ssize(pairs);
}

/// Of equal scores, that of the earlier list comes first.
std::vector<Pair> merge(const Call& call, std::span<const std::vector<Pair>> lists, bool suspends) {
  const auto isBefore = precedes(call.operands[0].element);
  const std::span taken(call.core.registers.merged);
  std::ranges::fill(taken, 0);
  std::vector<Pair> merged;
  while (true) {
    size_t best = lists.size();
    for (size_t list = 0; list < lists.size(); ++list) {
      if (taken[list] == lists[list].size()) continue;
      if (best == lists.size() || isBefore(lists[list][taken[list]], lists[best][taken[best]]))
        best = list;
    }
    if (best == lists.size()) return merged;
    merged.push_back(lists[best][taken[best]++]);
    if (suspends && taken[best] == lists[best].size()) return merged;
  }
}

}  // namespace

void sortPairs(Call& call) {
  const Operand& scores = call.operands[1];
  const Operand& indices = call.operands[2];
  const int64_t count = checkedRepeats(call) * kPairsPerRepeat;
  if (count == 0) return;
  call.checkOperandsAligned();
  const std::byte* scoreBytes = call.read(scores, 0, bytesOf(scores.element, count));
  const std::byte* indexBytes = call.read(indices, 0, bytesOf(indices.element, count));
  std::vector<Pair> pairs(count);
  for (int64_t i = 0; i < count; ++i) {
    pairs[i] = {static_cast<uint32_t>(loadElement(scoreBytes, scores.element, i)),
                static_cast<uint32_t>(loadElement(indexBytes, indices.element, i))};
  }
  const int64_t run = call.whole(0) != 0 ? count : kPairsPerRepeat;
  for (auto first = pairs.begin(); first != pairs.end(); first += run)
    std::stable_sort(first, first + run, precedes(scores.element));
  if (run > kPairsPerRepeat) {
    call.finishStep(kVector, kVector);
    call.core.ub.poison(call.operands[3].place, count * kPairBytes, call.where);
  }
  writePairs(call, 0, pairs);
}

void mergePairs(Call& call) {
  const auto valid = static_cast<uint64_t>(call.whole(kLists));
  if (valid == 0 || valid > 15 || !std::has_single_bit(valid + 1))
    call.refuse({"validBit is 3, 7 or 15, for two, three or four lists, and not {}", valid});
  std::vector<std::vector<Pair>> lists(std::popcount(valid));
  checkAligned(call.operands[0].place, call.where);
  int64_t total = 0;
  for (size_t list = 0; list < lists.size(); ++list) {
    if (call.whole(list) > kLongestList)
      call.refuse({"a list has up to {} pairs, and not {}", kLongestList, call.whole(list)});
    checkAligned(call.operands[1 + list].place, call.where, kPairBytes);
    total += call.whole(list);
  }
  for (int64_t repeat = 0; repeat < call.lanes.repeats; ++repeat) {
    for (size_t list = 0; list < lists.size(); ++list)
      lists[list] = readPairs(call, call.operands[1 + list], repeat * total, call.whole(list));
    writePairs(call, repeat * total, merge(call, lists, call.whole(kLists + 1) != 0));
  }
}

void extractPairs(Call& call) {
  const int64_t count = checkedRepeats(call) * kPairsPerRepeat;
  if (count == 0) return;
  call.checkOperandsAligned();
  const std::vector<Pair> pairs = readPairs(call, call.operands[2], 0, count);
  for (const auto& [to, member] :
       {std::pair(call.operands[0], &Pair::score), std::pair(call.operands[1], &Pair::index)}) {
    std::byte* target = call.write(to, 0, bytesOf(to.element, count));
    for (int64_t i = 0; i < count; ++i) storeElement(target, to.element, i, pairs[i].*member);
  }
  call.core.counts.vector_elements += count;
}

}  // namespace tilescope::emu
