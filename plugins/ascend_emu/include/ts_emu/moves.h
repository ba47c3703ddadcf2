// Calls that move data within UB, and that make indices.
#pragma once

#include "ts_emu/masks.h"

namespace AscendC {

struct BrcbRepeatParams {
  constexpr BrcbRepeatParams() = default;
  constexpr BrcbRepeatParams(uint16_t block, uint16_t repeat)
      : dstBlkStride(block), dstRepStride(repeat) {}

  uint16_t dstBlkStride = 1, dstRepStride = 8;
};

struct GatherRepeatParams {
  constexpr GatherRepeatParams() = default;
  constexpr GatherRepeatParams(uint8_t block, uint8_t repeat)
      : dstBlkStride(block), dstRepStride(repeat) {}

  uint8_t dstBlkStride = 1, dstRepStride = 8;
};

struct CopyRepeatParams {
  constexpr CopyRepeatParams() = default;
  constexpr CopyRepeatParams(uint16_t dstBlk, uint16_t srcBlk, uint16_t dstRep, uint16_t srcRep)
      : dstStride(dstBlk), srcStride(srcBlk), dstRepeatSize(dstRep), srcRepeatSize(srcRep) {}

  uint16_t dstStride = 0, srcStride = 0, dstRepeatSize = 8, srcRepeatSize = 8;
};

struct GatherMaskParams {
  constexpr GatherMaskParams() = default;
  constexpr GatherMaskParams(uint8_t srcBlk, uint16_t repeats, uint16_t srcRep, uint8_t patternRep)
      : src0BlockStride(srcBlk),
        repeatTimes(repeats),
        src0RepeatStride(srcRep),
        src1RepeatStride(patternRep) {}

  uint8_t src0BlockStride = 1;
  uint16_t repeatTimes = 0, src0RepeatStride = 8;
  uint8_t src1RepeatStride = 8;
};

template <typename T>
void Brcb(const LocalTensor<T>& to, const LocalTensor<T>& from, int64_t repeats,
          const BrcbRepeatParams& strides, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Brcb, {TS_STRIDED(to, dst), from.emuOperand()},
                  ts_emu::unmasked(repeats), {}, where);
}

template <typename T, bool kSetsMask = true>
void Copy(const LocalTensor<T>& to, const LocalTensor<T>& from, ts_emu::Mask mask, int64_t repeats,
          const CopyRepeatParams& strides, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Copy,
                  {to.emuOperand(strides.dstStride, strides.dstRepeatSize),
                   from.emuOperand(strides.srcStride, strides.srcRepeatSize)},
                  mask.lanes(repeats, kSetsMask), {}, where);
}

template <typename T>
void Gather(const LocalTensor<T>& to, const LocalTensor<T>& from,
            const LocalTensor<uint32_t>& offsets, uint32_t base, uint32_t count, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Gather, {to.emuOperand(), from.emuOperand(), offsets.emuOperand()},
                  ts_emu::counted(count), {ts_emu::whole(base)}, where);
}
template <typename T>
void Gather(const LocalTensor<T>& to, const LocalTensor<T>& from,
            const LocalTensor<uint32_t>& offsets, uint32_t base, ts_emu::Mask mask, int64_t repeats,
            uint16_t repeatStride, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Gather,
                  {to.emuOperand(1, repeatStride), from.emuOperand(), offsets.emuOperand()},
                  mask.lanes(repeats), {ts_emu::whole(base)}, where);
}

template <typename T>
void Gatherb(const LocalTensor<T>& to, const LocalTensor<T>& from,
             const LocalTensor<uint32_t>& offsets, int64_t repeats,
             const GatherRepeatParams& strides, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Gatherb,
                  {TS_STRIDED(to, dst), from.emuOperand(), offsets.emuOperand()},
                  ts_emu::unmasked(repeats), {}, where);
}

template <typename T, typename U>
void GatherMask(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<U>& pattern,
                bool isCounted, uint32_t count, const GatherMaskParams& params, uint64_t& kept,
                TS_HERE) {
  kept = ts_emu::execute(
      ts_emu::Op::GatherMask,
      {to.emuOperand(), from.emuOperand(params.src0BlockStride, params.src0RepeatStride),
       pattern.emuOperand(1, params.src1RepeatStride)},
      ts_emu::unmasked(params.repeatTimes),
      {ts_emu::whole(0), ts_emu::whole(isCounted ? int64_t{count} : -1)}, where);
}
template <typename T>
void GatherMask(const LocalTensor<T>& to, const LocalTensor<T>& from, uint8_t pattern,
                bool isCounted, uint32_t count, const GatherMaskParams& params, uint64_t& kept,
                TS_HERE) {
  kept = ts_emu::execute(
      ts_emu::Op::GatherMask,
      {to.emuOperand(), from.emuOperand(params.src0BlockStride, params.src0RepeatStride)},
      ts_emu::unmasked(params.repeatTimes),
      {ts_emu::whole(pattern), ts_emu::whole(isCounted ? int64_t{count} : -1)}, where);
}

template <typename T>
void CreateVecIndex(const LocalTensor<T>& to, const ts_emu::Scalar<T>& first, uint32_t count,
                    TS_HERE) {
  ts_emu::execute(ts_emu::Op::CreateVecIndex, {to.emuOperand()}, ts_emu::counted(count),
                  {ts_emu::number(first), ts_emu::whole(1)}, where);
}
template <typename T>
void CreateVecIndex(const LocalTensor<T>& to, const ts_emu::Scalar<T>& first, ts_emu::Mask mask,
                    int64_t repeats, uint16_t blockStride, uint8_t repeatStride, TS_HERE) {
  ts_emu::execute(ts_emu::Op::CreateVecIndex, {to.emuOperand(blockStride, repeatStride)},
                  mask.lanes(repeats), {ts_emu::number(first), ts_emu::whole(1)}, where);
}

template <typename T>
void ArithProgression(const LocalTensor<T>& to, ts_emu::Scalar<T> first, ts_emu::Scalar<T> step,
                      int32_t count, TS_HERE) {
  ts_emu::execute(ts_emu::Op::ArithProgression, {to.emuOperand()}, ts_emu::counted(count),
                  {ts_emu::number(first), ts_emu::number(step)}, where);
}
template <typename T>
void Arange(const LocalTensor<T>& to, ts_emu::Scalar<T> first, ts_emu::Scalar<T> step,
            int32_t count, TS_HERE) {
  ArithProgression(to, first, step, count, where);
}

}  // namespace AscendC
