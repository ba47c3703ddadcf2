#include "ascend_emu/repeats.h"

#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

int firstOf(LaneMask mask) {
  const auto low = static_cast<uint64_t>(mask);
  return low != 0 ? std::countr_zero(low)
                  : 64 + std::countr_zero(static_cast<uint64_t>(mask >> 64));
}

/// Calls `use(offset, bytes, skipped, lane, count)` for each run of lanes that lie side by side in
/// UB. `skipped` is 1 if the run starts in the middle of a byte.
template <typename Use>
void forEachRun(const Operand& operand, int64_t block, LaneMask mask, const Use& use) {
  const int bits = operand.element.bits;
  const int perBlock = static_cast<int>(8 * kBlockBytes) / bits;
  while (mask != 0) {
    const int lane = firstOf(mask);
    int count = firstOf(~(mask >> lane));
    if (operand.blockStride != 1) count = std::min(count, perBlock - lane % perBlock);
    const int64_t start = (block + lane / perBlock * operand.blockStride) * kBlockBytes;
    const int firstBit = lane % perBlock * bits;
    use(start + firstBit / 8, (firstBit % 8 + count * bits + 7) / 8, firstBit % 8 / bits, lane,
        count);
    mask &= ~leadingLanes(lane + count);
  }
}

}  // namespace

LaneMask leadingLanes(int64_t count) {
  return count >= kMostLanes ? ~LaneMask{0} : (LaneMask{1} << std::max<int64_t>(count, 0)) - 1;
}

int endOf(LaneMask mask) {
  const auto high = static_cast<uint64_t>(mask >> 64);
  return high != 0 ? 128 - std::countl_zero(high)
                   : 64 - std::countl_zero(static_cast<uint64_t>(mask));
}

void readLanes(const Call& call, const Operand& operand, int64_t block, LaneMask mask,
               LaneWords& words) {
  forEachRun(operand, block, mask,
             [&](int64_t offset, int bytes, int skipped, int lane, int count) {
               loadElements(call.read(operand, offset, bytes), operand.element, skipped, count,
                            &words[lane]);
             });
}

void writeLanes(const Call& call, const Operand& operand, int64_t block, LaneMask mask,
                const LaneWords& words) {
  if (operand.blockStride == 0 && bytesOf(operand.element, endOf(mask)) > kBlockBytes)
    call.refuse("the target's block stride is 0, so its blocks overwrite each other; 1 is dense");
  forEachRun(operand, block, mask,
             [&](int64_t offset, int bytes, int skipped, int lane, int count) {
               storeElements(call.write(operand, offset, bytes), operand.element, skipped, count,
                             &words[lane]);
               call.core.counts.vector_elements += count;
             });
}

void resetMask(Registers& registers) {
  registers.isCounting = false;
  registers.maskLow = registers.maskHigh = ~uint64_t{0};
}

void setMask(const Call& call) {
  Registers& registers = call.core.registers;
  const Lanes& lanes = call.lanes;
  if (lanes.form == Lanes::Form::Count) resetMask(registers);
  if (lanes.form != Lanes::Form::Leading && lanes.form != Lanes::Form::Chosen) return;
  const LaneMask mask = lanes.form == Lanes::Form::Leading && !registers.isCounting
                            ? leadingLanes(std::min<uint64_t>(lanes.low, kMostLanes))
                            : LaneMask{lanes.high} << 64 | lanes.low;
  registers.maskLow = static_cast<uint64_t>(mask);
  registers.maskHigh = static_cast<uint64_t>(mask >> 64);
}

int64_t checkedRepeats(const Call& call, int64_t most) {
  const int64_t repeats = call.lanes.repeats;
  if (repeats >= 0 && repeats <= most) return repeats;
  call.refuse(
      {"{} is given {} repeats, but a chip counts them in 8 bits, and runs {}; split the "
       "call into several of up to {}",
       call.instruction.name, repeats, repeats & kMostRepeats, most});
}

Repeats::Repeats(const Call& call, int lanes, int64_t mostRepeats) : call_(call), lanes_(lanes) {
  setMask(call);
  const Registers& registers = call.core.registers;
  const bool isCounted = call.lanes.form == Lanes::Form::Count;
  if (!isCounted && !registers.isCounting) {
    mask_ = (LaneMask{registers.maskHigh} << 64 | registers.maskLow) & leadingLanes(lanes);
    count_ = mask_ != 0 ? checkedRepeats(call, mostRepeats) : 0;
    call.core.repeats = count_;
    return;
  }
  total_ = static_cast<int32_t>(isCounted ? call.lanes.low : registers.maskLow);
  // Only the 910B promises to do nothing for a count of 0.
  if (total_ < (call.core.architecture == kArchitecture910B ? 0 : 1))
    call.refuse({"a vector call has {} elements", total_});
  call.core.repeats = count_ = ceilDiv(total_, lanes);
  // A stride of 0 would otherwise let a wild count run for minutes.
  if (total_ > 16 * call.core.ub.size())
    call.refuse({"a vector call has {} elements, far more than UB holds", total_});
}

LaneMask Repeats::maskOf(int64_t repeat) const {
  return total_ < 0 ? mask_ : leadingLanes(std::min<int64_t>(total_ - repeat * lanes_, lanes_));
}

int64_t Repeats::blockOf(const Operand& operand, int64_t repeat) const {
  return repeat * (operand.repeatStride == Operand::kDense
                       ? bytesOf(operand.element, lanes_) / kBlockBytes
                       : operand.repeatStride);
}

}  // namespace tilescope::emu
