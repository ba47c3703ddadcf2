// The mask register, and the arguments that say which lanes and blocks a vector call works on.
#pragma once

#include "ts_emu/copies.h"

namespace ts_emu {

/// A mask argument: a number of leading lanes, or two words with a bit for each lane.
class Mask {
 public:
  template <typename T, typename = std::enable_if_t<std::is_convertible_v<T, uint64_t> ||
                                                    std::is_convertible_v<T, const uint64_t*>>>
  Mask(T mask) {
    if constexpr (std::is_pointer_v<T>) {
      lanes_ = {Lanes::Form::Chosen, mask[0], mask[1]};
    } else {
      lanes_ = {Lanes::Form::Leading, static_cast<uint64_t>(mask)};
    }
  }

  Lanes lanes(int64_t repeats, bool isSetMask = true) const {
    return {isSetMask ? lanes_.form : Lanes::Form::Register, lanes_.low, lanes_.high, repeats};
  }

 private:
  Lanes lanes_;
};

inline Lanes counted(int64_t count, bool isSetMask = true) {
  return {isSetMask ? Lanes::Form::Count : Lanes::Form::Register, static_cast<uint64_t>(count), 0,
          1};
}

inline Lanes unmasked(int64_t repeats) { return {Lanes::Form::None, 0, 0, repeats}; }

constexpr uint64_t lowBits(int64_t count) {
  return count <= 0 ? 0 : count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
}

}  // namespace ts_emu

namespace AscendC {

struct BinaryRepeatParams {
  constexpr BinaryRepeatParams() = default;
  constexpr BinaryRepeatParams(uint8_t dstBlk, uint8_t src0Blk, uint8_t src1Blk, uint8_t dstRep,
                               uint8_t src0Rep, uint8_t src1Rep)
      : dstBlkStride(dstBlk),
        src0BlkStride(src0Blk),
        src1BlkStride(src1Blk),
        dstRepStride(dstRep),
        src0RepStride(src0Rep),
        src1RepStride(src1Rep) {}

  uint8_t dstBlkStride = 1, src0BlkStride = 1, src1BlkStride = 1;
  uint8_t dstRepStride = 8, src0RepStride = 8, src1RepStride = 8;
};

struct UnaryRepeatParams {
  constexpr UnaryRepeatParams() = default;
  constexpr UnaryRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint8_t dstRep, uint8_t srcRep)
      : dstBlkStride(dstBlk), srcBlkStride(srcBlk), dstRepStride(dstRep), srcRepStride(srcRep) {}

  uint16_t dstBlkStride = 1, srcBlkStride = 1;
  uint8_t dstRepStride = 8, srcRepStride = 8;
};

enum class MaskMode : uint8_t { NORMAL, COUNTER };

inline void SetMaskNorm() { ts_emu::core->registers.isCounting = false; }
inline void SetMaskCount() { ts_emu::core->registers.isCounting = true; }

template <typename T, MaskMode kMode = MaskMode::NORMAL>
void SetVectorMask(uint64_t high, uint64_t low) {
  ts_emu::core->registers.maskHigh = high;
  ts_emu::core->registers.maskLow = low;
}
template <typename T, MaskMode kMode = MaskMode::NORMAL>
void SetVectorMask(int32_t count) {
  if (kMode == MaskMode::COUNTER) return SetVectorMask<T>(0, count);
  SetVectorMask<T>(ts_emu::lowBits(count - 64), ts_emu::lowBits(count));
}
inline void ResetMask() { SetVectorMask<uint8_t>(FULL_MASK, FULL_MASK); }

struct AscendCUtils {
  template <typename T>
  static void SetMask(uint64_t high, uint64_t low) {
    SetVectorMask<T>(high, low);
  }
  template <typename T>
  static void SetMask(int32_t count) {
    SetVectorMask<T>(count);
  }
  static constexpr int32_t GetBitSize(int32_t bytes) { return 8 * bytes; }
  static void ResetMask() { AscendC::ResetMask(); }
};

inline void InitSocState(TS_HERE) {
  SetMaskNorm();
  ResetMask();
  SetAtomicNone(where);
}

}  // namespace AscendC

// The operands of a call with `BinaryRepeatParams` or `UnaryRepeatParams` named `strides`.
#define TS_STRIDED(tensor, side) \
  (tensor).emuOperand(strides.side##BlkStride, strides.side##RepStride)
