#pragma once

#include <array>
#include <vector>

#include "ascend_emu/finding.h"

namespace tilescope::emu {

/// "MTE2".
const char* nameOf(Pipe pipe);
/// "HardEvent::MTE2_V".
Message eventName(Pipe from, Pipe to);
/// What makes `later` wait for `earlier`, as advice.
Message remedyFor(Pipe earlier, Pipe later);

/// Finds the accesses to a core's memories that nothing orders, though the emulator runs them one
/// after another. A pipe's work falls into epochs, each ended by a signal. Every pipe knows which
/// epochs of the others are surely over.
class Hazards {
 public:
  using Clock = std::array<uint32_t, kPipes>;

  Hazards() { epochs_.fill(1); }

  /// The vendor's compiler then orders vector calls, and the scalar unit with every other.
  void setAutoSync(bool isOn) { hasAutoSync_ = isOn; }

  /// Starts a call. The accesses that follow are its own, until `settle`.
  void issue(Pipe pipe, Site site);
  /// `address` counts through all the memories, as `startOf` lays them out.
  void note(int64_t address, int64_t bytes, bool writes);
  /// Checks the accesses that were noted, and remembers them. Returns whether it took a barrier
  /// between two products for granted.
  bool settle();

  /// What is done once `pipe` has finished all that it was given.
  Clock signal(Pipe pipe);
  void await(Pipe pipe, const Clock& clock);
  /// A flag pair, or for one pipe, a barrier.
  void order(Pipe from, Pipe to) { await(to, signal(from)); }
  void orderAll();

  const Clock& epochs() const { return epochs_; }
  uint32_t epochOf(Pipe pipe) const { return epochs_[pipe]; }
  bool isOver(Pipe pipe, uint32_t epoch, Pipe seenBy) const {
    return epoch <= known_[seenBy][pipe];
  }

 private:
  struct Range {
    int64_t begin, end;
    bool writes;
  };
  /// The last accesses of one kind, by one pipe, to a block.
  struct Access {
    uint32_t epoch = 0;
    /// A bit for each of the block's bytes.
    uint32_t bytes = 0;
    Site site;
  };
  struct History {
    std::vector<Access> blocks;
    uint32_t latest = 0;
  };

  /// The first earlier access of `history` that `range` conflicts with; null if there is none.
  const Access* findConflict(const Range& range, Pipe other, const History& history) const;
  [[noreturn]] void report(bool writes, Pipe other, bool wrote, Site earlier) const;
  void remember(const Range& range);

  bool hasAutoSync_ = true;
  Pipe pipe_ = kScalar;
  Site site_;
  std::vector<Range> ranges_;
  Clock epochs_{};
  std::array<Clock, kPipes> known_{};
  /// By pipe: its reads, and its writes.
  std::array<std::array<History, 2>, kPipes> histories_;
};

}  // namespace tilescope::emu
