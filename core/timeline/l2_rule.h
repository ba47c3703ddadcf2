#pragma once

// L2 is a rule, and no simulated cache.

#include "timeline/pipe_model.h"
#include "timeline/record.h"

namespace tilescope::timeline {

class L2Rule {
 public:
  struct Read {
    bool hits = false;
    /// Every block reads this address.
    bool isShared = false;
  };

  L2Rule(const Record& record, const LaunchRecord& launch, const PipeModel& model, bool isCold);

  /// The share of what is written that goes on to HBM.
  double spilledShare() const { return spilledShare_; }
  /// By call. Blocks are asked for in their order.
  std::vector<Read> readsOf(const LaunchRecord::Block& block);

 private:
  /// A tensor's number and an offset in it.
  using Address = uint64_t;

  /// Those at which its copies in start, sorted, each with the number of its call.
  std::vector<std::pair<Address, int32_t>> addressesOf(const LaunchRecord::Block& block) const;

  const LaunchRecord& launch_;
  /// The L2 that one core has to itself.
  int64_t ownBytes_;
  bool isResident_;
  double spilledShare_;
  /// Both are sorted. The second is kept only for cube cores, which all read what a few others do.
  std::vector<Address> shared_, seen_;
};

}  // namespace tilescope::timeline
