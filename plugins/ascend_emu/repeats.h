#pragma once

// The mask-and-repeat engine, through which every form of a vector call runs.

#include "ascend_emu/instruction.h"

namespace tilescope::emu {

inline constexpr int64_t kRepeatBytes = 256;
inline constexpr int kMostLanes = 128;
inline constexpr int64_t kMostRepeats = 255;

/// A bit for each lane.
using LaneMask = __uint128_t;
/// The bits of each lane's element.
using LaneWords = std::array<uint64_t, kMostLanes>;

LaneMask leadingLanes(int64_t count);
/// One more than the highest lane that is on.
int endOf(LaneMask mask);
inline bool isOn(LaneMask mask, int lane) { return (mask >> lane & 1) != 0; }

inline int lanesOf(Element element) { return static_cast<int>(8 * kRepeatBytes / element.bits); }

/// Both move the lanes of `mask`, by the operand's block stride, from `block` blocks past its
/// start.
void readLanes(const Call& call, const Operand& operand, int64_t block, LaneMask mask,
               LaneWords& words);
void writeLanes(const Call& call, const Operand& operand, int64_t block, LaneMask mask,
                const LaneWords& words);

/// The state that a count form, and each high-level call, leaves behind.
void resetMask(Registers& registers);
/// Puts the call's mask argument, if it has one, into the register.
void setMask(const Call& call);
/// The call's own number of repeats. Throws if a chip would see another.
int64_t checkedRepeats(const Call& call, int64_t most = kMostRepeats);

/// The repeats of one call, and the lanes of each.
class Repeats {
 public:
  /// Sets the mask register as the call does. `lanes` are those of its widest operand.
  Repeats(const Call& call, int lanes, int64_t mostRepeats = kMostRepeats);

  int64_t count() const { return count_; }
  int lanes() const { return lanes_; }
  LaneMask maskOf(int64_t repeat) const;
  /// Where a repeat of the operand starts.
  int64_t blockOf(const Operand& operand, int64_t repeat) const;

  void read(const Operand& operand, int64_t repeat, LaneWords& words) const {
    readLanes(call_, operand, blockOf(operand, repeat), maskOf(repeat), words);
  }
  void write(const Operand& operand, int64_t repeat, const LaneWords& words) const {
    writeLanes(call_, operand, blockOf(operand, repeat), maskOf(repeat), words);
  }

 private:
  const Call& call_;
  int lanes_;
  int64_t count_ = 0;
  /// In counter mode, the elements of all repeats together; and else negative.
  int64_t total_ = -1;
  LaneMask mask_ = 0;
};

}  // namespace tilescope::emu
