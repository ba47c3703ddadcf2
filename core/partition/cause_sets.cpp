#include "partition/cause_sets.h"

#include <algorithm>
#include <bit>
#include <unordered_set>

#include "base/sorted.h"

namespace tilescope {
namespace {

constexpr size_t kLongestList = 64;

}  // namespace

CauseSets::Id CauseSets::intern(CauseSet list) {
  const auto [entry, isNew] = byList_.try_emplace(list, static_cast<Id>(sets_.size()));
  if (isNew) sets_.push_back({.list = std::move(list)});
  return entry->second;
}

CauseSets::Id CauseSets::unite(std::vector<Id> parts) {
  std::erase(parts, kEmpty);
  sortUnique(parts);
  if (parts.size() <= 1) return parts.empty() ? kEmpty : parts.front();
  if (std::ranges::all_of(parts, [&](Id part) { return listOf(part) != nullptr; })) {
    CauseSet all;
    for (const Id part : parts)
      all.insert(all.end(), sets_[part].list.begin(), sets_[part].list.end());
    sortUnique(all);
    if (all.size() <= kLongestList) return intern(std::move(all));
  }
  // A node's output mostly holds the causes of its inputs already.
  const std::vector<Id>& held = sets_[parts.back()].parts;
  if (std::includes(held.begin(), held.end(), parts.begin(), parts.end() - 1)) return parts.back();
  const auto [entry, isNew] = byParts_.try_emplace(parts, static_cast<Id>(sets_.size()));
  if (isNew) sets_.push_back({.parts = std::move(parts)});
  return entry->second;
}

CauseSet CauseSets::expand(Id id) const {
  if (const CauseSet* list = listOf(id)) return *list;
  CauseSet all;
  std::unordered_set<Id> seen;
  for (std::vector<Id> pending = {id}; !pending.empty();) {
    const Set& set = sets_[pending.back()];
    pending.pop_back();
    all.insert(all.end(), set.list.begin(), set.list.end());
    for (const Id part : set.parts) {
      if (seen.insert(part).second) pending.push_back(part);
    }
  }
  sortUnique(all);
  return all;
}

std::vector<bool> CauseSets::findWithin(const CauseSet& causes) const {
  std::vector<bool> isWithin(sets_.size());
  for (size_t id = 1; id < sets_.size(); ++id) {
    isWithin[id] =
        std::ranges::all_of(
            sets_[id].list,
            [&](CauseId cause) { return std::ranges::binary_search(causes, cause); }) &&
        std::ranges::all_of(sets_[id].parts, [&](Id part) -> bool { return isWithin[part]; });
  }
  return isWithin;
}

std::vector<bool> CauseSets::findTouching(const CauseSet& causes) const {
  std::vector<bool> touches(sets_.size());
  for (size_t id = 1; id < sets_.size(); ++id) {
    touches[id] =
        std::ranges::any_of(
            sets_[id].list,
            [&](CauseId cause) { return std::ranges::binary_search(causes, cause); }) ||
        std::ranges::any_of(sets_[id].parts, [&](Id part) -> bool { return touches[part]; });
  }
  return touches;
}

// Which large sets hold a cause is a question of reachability, which no known method answers in
// linear time. Taking 64 causes at a time, as the bits of a word, makes it a small part of the
// work.
std::vector<double> CauseSets::sumByCause(const std::vector<double>& weights,
                                          size_t causeCount) const {
  constexpr size_t kBits = 64;
  std::vector<double> sums(causeCount);
  std::vector<Id> large;
  std::vector<std::vector<std::pair<Id, uint64_t>>> bitsByWord(causeCount / kBits + 1);
  for (Id id = 0; id < std::ssize(sets_); ++id) {
    if (listOf(id) == nullptr) large.push_back(id);
    for (const CauseId cause : sets_[id].list) {
      sums[cause] += weights[id];
      bitsByWord[cause / kBits].emplace_back(id, uint64_t{1} << (cause % kBits));
    }
  }
  std::vector<uint64_t> held(sets_.size());
  for (size_t word = 0; word < bitsByWord.size() && !large.empty(); ++word) {
    for (const auto& [id, bit] : bitsByWord[word]) held[id] |= bit;
    std::map<uint64_t, double> weightByBits;
    auto latest = weightByBits.emplace(0, 0).first;
    for (const Id id : large) {
      uint64_t bits = 0;
      for (const Id part : sets_[id].parts) bits |= held[part];
      held[id] = bits;
      if (bits != latest->first) latest = weightByBits.try_emplace(bits).first;
      latest->second += weights[id];
    }
    for (const auto& [bits, weight] : weightByBits) {
      for (uint64_t left = bits; left != 0; left &= left - 1)
        sums[word * kBits + std::countr_zero(left)] += weight;
    }
    for (const auto& [id, bit] : bitsByWord[word]) held[id] = 0;
  }
  return sums;
}

}  // namespace tilescope
