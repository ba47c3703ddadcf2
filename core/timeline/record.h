#pragma once

// What a kernel asked of each pipe, and what each call waited for. It holds no time.

#include <optional>
#include <span>
#include <vector>

#include "timeline/pipes.h"

namespace tilescope::timeline {

struct Call {
  enum class Kind : uint8_t {
    /// Keeps its pipe for `count` repeats.
    Work,
    /// `count` rows between global memory and the core.
    CopyIn,
    CopyOut,
    /// Waits for the first `count` blocks.
    Meeting,
    /// Threads of SIMT code, for which there is no rule.
    Threads,
    /// What the emulator stopped at.
    Finding
  };

  Kind kind = Kind::Work;
  Pipe pipe = Pipe::Scalar;
  /// It starts only once its pipe's previous call has ended.
  bool followsBarrier = false;
  bool bypassesL2 = false, isAtomic = false;
  /// The cycles that bank conflicts make a repeat take.
  uint8_t conflictCycles = 1;
  /// It waits for so many calls, which its Program lists from `firstWait` on.
  uint8_t waitCount = 0;
  int32_t firstWait = 0;
  int32_t site = 0;
  int32_t tensor = 0;
  int64_t count = 0;
  int64_t rowBytes = 0, pitch = 0;
  /// In its tensor, which starts on a line.
  int64_t offset = 0;

  bool isCopy() const { return kind == Kind::CopyIn || kind == Kind::CopyOut; }
  bool operator==(const Call&) const = default;
};

/// The calls of one block, in their order.
struct Program {
  std::vector<Call> calls;
  std::vector<int32_t> waits;

  /// `waitsFor` are the numbers of earlier calls. Returns this one's.
  int32_t add(Call call, std::span<const int32_t> waitsFor);
  std::span<const int32_t> waitsOf(const Call& call) const {
    return std::span(waits).subspan(call.firstWait, call.waitCount);
  }
};

/// One launch. Blocks that differ only in where their tensors start share a Program.
class LaunchRecord {
 public:
  struct Block {
    /// Negative for a block that never ran.
    int32_t program = -1;
    /// By tensor: what is added to the Program's offsets.
    std::vector<int64_t> shifts;

    int64_t offsetOf(const Call& call) const {
      return call.offset + (call.tensor < std::ssize(shifts) ? shifts[call.tensor] : 0);
    }
  };

  LaunchRecord(int64_t blocks, bool isOnCubeCores)
      : blocks_(blocks), isOnCubeCores_(isOnCubeCores) {}

  void set(int64_t block, Program program);

  bool isOnCubeCores() const { return isOnCubeCores_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  const Program& programOf(const Block& block) const;
  int64_t storedCalls() const { return storedCalls_; }

 private:
  std::vector<Program> programs_;
  std::vector<Block> blocks_;
  bool isOnCubeCores_;
  int64_t storedCalls_ = 0;
};

struct Record {
  /// A launch that would store more is given no estimate.
  static constexpr int64_t kMostCalls = 8'000'000;

  std::vector<Site> sites;
  std::vector<int64_t> tensorBytes;
  /// They run one after another.
  std::vector<LaunchRecord> launches;
  bool isComplete = true;

  /// Adds the launch of a kernel that zeroes a tensor.
  void addClearing(int32_t tensor, int64_t cores);
};

/// UB has 16 groups of banks, each 32 B wide. `sources` are the addresses of a call's two sources,
/// where it has two, and `blockStrides` those of all its operands.
uint8_t countConflictCycles(std::span<const std::optional<int64_t>> sources,
                            std::span<const int64_t> blockStrides);

}  // namespace tilescope::timeline
