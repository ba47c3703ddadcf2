#include <optional>

#include "ascend_emu/calls/calls.h"
#include "ascend_emu/repeats.h"
#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

/// In the order of AscendC::ReduceOrder.
enum Order : uint8_t { kValueIndex, kIndexValue, kOnlyValue, kOnlyIndex };

// A chip's library splits a reduction of a whole tensor into calls of 255 repeats.
constexpr int64_t kAnyRepeats = INT32_MAX;
constexpr Element kIndex{Type::UInt32, 32};

struct Reduced {
  double value;
  /// For a maximum or a minimum, where it first stands.
  int64_t position;
};

Reduced combine(const Call& call, const Reduced& a, const Reduced& b) {
  const double value =
      rounded(call.instruction.formula.real(a.value, b.value, 0), call.operands[0].element);
  return {value, value == b.value && value != a.value ? b.position : a.position};
}

/// Combines neighbours in a binary tree, and rounds at each level. Nothing if no lane is on.
std::optional<Reduced> reduceLanes(const Call& call, const LaneWords& words, LaneMask mask,
                                   int first, int count) {
  if ((mask >> first & leadingLanes(count)) == 0) return std::nullopt;
  if (count == 1) return Reduced{realOf(words[first], call.operands[0].element), first};
  const auto low = reduceLanes(call, words, mask, first, count / 2);
  const auto high = reduceLanes(call, words, mask, first + count / 2, count / 2);
  return low && high ? combine(call, *low, *high) : low ? low : high;
}

Reduced reduceInTree(const Call& call, std::span<const Reduced> parts) {
  if (parts.size() == 1) return parts.front();
  const size_t middle = std::bit_ceil(parts.size()) / 2;
  return combine(call, reduceInTree(call, parts.first(middle)),
                 reduceInTree(call, parts.subspan(middle)));
}

/// The result of each repeat, with its position in the source.
std::vector<Reduced> reduceEachRepeat(const Call& call) {
  const Operand& from = call.operands[1];
  const Repeats repeats(call, lanesOf(from.element), kAnyRepeats);
  if (repeats.count() > 0) checkAligned(from.place, call.where);
  std::vector<Reduced> parts;
  LaneWords words{};
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat) {
    repeats.read(from, repeat, words);
    parts.push_back(*reduceLanes(call, words, repeats.maskOf(repeat), 0, repeats.lanes()));
    parts.back().position += repeats.blockOf(from, repeat) * kBlockBytes / bytesOf(from.element);
    call.core.counts.vector_elements += endOf(repeats.maskOf(repeat));
  }
  return parts;
}

void spendWork(const Call& call, int64_t elements) {
  const Operand& work = call.operands[2];
  call.finishStep(kVector, kVector);
  checkAligned(work.place, call.where);
  call.core.ub.poison(work.place, bytesOf(work.element, elements), call.where);
}

void storeResult(const Call& call, int64_t offset, Element element, uint64_t bits) {
  storeElement(call.write(call.operands[0], offset, bytesOf(element)), element, 0, bits);
}

/// Reduces each `group` of neighbouring lanes. A repeat's results take `unit` bytes.
void reduceGroups(const Call& call, int group, int64_t unit) {
  const Element element = call.operands[0].element;
  const Repeats repeats(call, lanesOf(element));
  if (repeats.count() == 0) return;
  checkAligned(call.operands[0].place, call.where, std::min(unit, kBlockBytes));
  call.checkOperandsAligned(1);
  LaneWords words{};
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat) {
    repeats.read(call.operands[1], repeat, words);
    const int64_t start = repeat * call.operands[0].repeatStride * unit;
    for (int first = 0; first < repeats.lanes(); first += group) {
      const auto result = reduceLanes(call, words, repeats.maskOf(repeat), first, group);
      if (!result) continue;
      storeResult(call, start + bytesOf(element, first / group), element,
                  bitsOf(result->value, element));
    }
    call.core.counts.vector_elements += endOf(repeats.maskOf(repeat));
  }
}

}  // namespace

void sumTensor(Call& call) {
  const Operand& to = call.operands[0];
  const std::vector<Reduced> parts = reduceEachRepeat(call);
  if (parts.empty()) return;
  const bool isCounted =
      call.lanes.form == Lanes::Form::Count || call.lanes.form == Lanes::Form::Register;
  if (isCounted && call.core.architecture == kArchitecture910B) {
    // The repeats are added in order in a register, which the scalar unit stores.
    Reduced sum = parts.front();
    for (const Reduced& part : std::span(parts).subspan(1)) sum = combine(call, sum, part);
    call.core.registers.sum = {bitsOf(sum.value, to.element), to.element};
    call.finishStep(kVector, kScalar);
    storeResult(call, 0, to.element, call.core.registers.sum.bits);
    call.finishStep(kScalar, kVector);
    call.core.hazards.order(kScalar, kOut);
    return;
  }
  // The 950 stores the sum of two to four repeats as an aligned block.
  if (isCounted && parts.size() > 1 && parts.size() <= 4) checkAligned(to.place, call.where);
  if (parts.size() > 1) spendWork(call, std::ssize(parts));
  call.core.registers.sum = {bitsOf(reduceInTree(call, parts).value, to.element), to.element};
  storeResult(call, 0, to.element, call.core.registers.sum.bits);
}

void findExtreme(Call& call) {
  const Element element = call.operands[0].element;
  const std::vector<Reduced> parts = reduceEachRepeat(call);
  if (parts.empty()) return;
  if (parts.size() > 1) spendWork(call, 2 * std::ssize(parts));
  const Reduced extreme = reduceInTree(call, parts);
  storeResult(call, 0, element, bitsOf(extreme.value, element));
  if (call.whole(0) != 0) storeResult(call, bytesOf(element), element, extreme.position);
}

void reduceRepeats(Call& call) {
  const Operand& to = call.operands[0];
  const int64_t width = bytesOf(to.element);
  const int64_t order = call.op() == Op::WholeReduceSum ? int64_t{kOnlyValue} : call.whole(0);
  if (order == kOnlyValue) return reduceGroups(call, lanesOf(to.element), width);

  const int64_t unit = order == kOnlyIndex ? bytesOf(kIndex) : 2 * width;
  const Repeats repeats(call, lanesOf(to.element));
  if (repeats.count() == 0) return;
  checkAligned(to.place, call.where, unit);
  call.checkOperandsAligned(1);
  LaneWords words{};
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat) {
    repeats.read(call.operands[1], repeat, words);
    const Reduced extreme = *reduceLanes(call, words, repeats.maskOf(repeat), 0, repeats.lanes());
    const int64_t start = repeat * to.repeatStride * unit;
    storeResult(call, start + (order == kValueIndex ? width : 0),
                order == kOnlyIndex ? kIndex : to.element, extreme.position);
    if (order != kOnlyIndex) {
      storeResult(call, start + (order == kValueIndex ? 0 : width), to.element,
                  bitsOf(extreme.value, to.element));
    }
    call.core.counts.vector_elements += endOf(repeats.maskOf(repeat));
  }
}

void reduceBlocks(Call& call) {
  constexpr int kBlocks = kRepeatBytes / kBlockBytes;
  const Element element = call.operands[0].element;
  reduceGroups(call, lanesOf(element) / kBlocks, bytesOf(element, kBlocks));
}

void reducePairs(Call& call) { reduceGroups(call, 2, kRepeatBytes / 2); }

}  // namespace tilescope::emu
