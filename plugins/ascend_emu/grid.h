#pragma once

#include "ascend_emu/emulator.h"
#include "ascend_emu/printer.h"
#include "ascend_emu/turns.h"

namespace tilescope::emu {

/// The cores of one launch. They run one at a time, and change over only where they wait for each
/// other.
class Grid {
 public:
  Grid(const Program& program, const LaunchShape& shape, std::span<void* const> arguments,
       GlobalMemory& memory, Report& report);

  /// Throws the first finding of any core.
  void run();
  /// The block that had the finding; negative if it was none's.
  int64_t faultyBlock() const { return faultyBlock_; }

  /// Returns once each of the first `blocks` blocks has come here as often as `core` has.
  void synchronise(Machine& core, int64_t blocks, Where where);

  const LaunchShape& shape() const { return shape_; }
  KernelKind kind() const { return program_.kind; }
  /// A block of a mixed kernel has two vector cores, which the shape counts one by one.
  int64_t launchedBlocks() const { return shape_.blocks / program_.coresPerBlock(); }
  GlobalMemory& memory() { return memory_; }
  Report& report() { return report_; }

 private:
  void runBlock(int64_t block);

  Program program_;
  LaunchShape shape_;
  std::span<void* const> arguments_;
  GlobalMemory& memory_;
  Report& report_;
  Turns turns_;
  /// By the number of blocks that meet: how often each block has come.
  std::map<int64_t, std::vector<int64_t>> arrivals_;
  /// Counts the times that a block has come to a barrier, or ended.
  int64_t progress_ = 0;
  int64_t faultyBlock_ = -1;
};

}  // namespace tilescope::emu
