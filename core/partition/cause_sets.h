#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace tilescope {

using CauseId = int32_t;
/// Sorted.
using CauseSet = std::vector<CauseId>;

/// Sets of causes, by number. A small one is a list, which equal sets share. A large one is kept as
/// the union of earlier sets, since node n of a chain may well have n causes.
class CauseSets {
 public:
  using Id = int32_t;
  static constexpr Id kEmpty = 0;

  Id single(CauseId cause) { return intern({cause}); }
  Id unite(std::vector<Id> parts);

  size_t count() const { return sets_.size(); }
  /// Null for a large set.
  const CauseSet* listOf(Id id) const {
    return sets_[id].parts.empty() ? &sets_[id].list : nullptr;
  }
  CauseSet expand(Id id) const;

  // The next functions answer for every set at once, by Id.
  /// Whether the set is not empty, and `causes` has all of it.
  std::vector<bool> findWithin(const CauseSet& causes) const;
  /// Whether `causes` has any of it.
  std::vector<bool> findTouching(const CauseSet& causes) const;

  /// For each of `causeCount` causes, the sum of `weights`, by Id, over the sets that hold it.
  std::vector<double> sumByCause(const std::vector<double>& weights, size_t causeCount) const;

 private:
  struct Set {
    CauseSet list;
    std::vector<Id> parts;
  };

  Id intern(CauseSet list);

  std::vector<Set> sets_{1};
  std::map<CauseSet, Id> byList_;
  std::map<std::vector<Id>, Id> byParts_;
};

}  // namespace tilescope
