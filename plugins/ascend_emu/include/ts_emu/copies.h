// Copies between global memory and UB, and their atomic modes.
#pragma once

#include "ts_emu/constants.h"
#include "ts_emu/tensors.h"

namespace AscendC {

// They have constructors, so that a list of four values picks one, and a list of five the other.

struct DataCopyParams {
  constexpr DataCopyParams() : DataCopyParams(1, 0, 0, 0) {}
  constexpr DataCopyParams(uint16_t rows, uint16_t length, uint16_t sourceGap, uint16_t targetGap)
      : blockCount(rows), blockLen(length), srcStride(sourceGap), dstStride(targetGap) {}

  uint16_t blockCount, blockLen;
  union {
    uint16_t srcStride, srcGap;
  };
  union {
    uint16_t dstStride, dstGap;
  };
};

struct DataCopyExtParams {
  constexpr DataCopyExtParams() = default;
  constexpr DataCopyExtParams(uint16_t rows, uint32_t bytes, uint32_t sourceGap, uint32_t targetGap,
                              uint32_t reserved)
      : blockCount(rows),
        blockLen(bytes),
        srcStride(sourceGap),
        dstStride(targetGap),
        rsv(reserved) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0, srcStride = 0, dstStride = 0, rsv = 0;
};

template <typename T>
struct DataCopyPadExtParams {
  constexpr DataCopyPadExtParams() = default;
  constexpr DataCopyPadExtParams(bool pads, uint8_t left, uint8_t right, T value)
      : isPad(pads), leftPadding(left), rightPadding(right), paddingValue(value) {}

  bool isPad = false;
  uint8_t leftPadding = 0, rightPadding = 0;
  T paddingValue = T();
};

/// Its value is the bits of an element.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

}  // namespace AscendC

namespace ts_emu {

struct Rows {
  int64_t count, bytes, sourceGap, targetGap;
};

inline Rows rowsOfBlocks(const AscendC::DataCopyParams& rows) {
  constexpr int64_t kBlock = AscendC::ONE_BLK_SIZE;
  return {rows.blockCount, rows.blockLen * kBlock, rows.srcStride * kBlock,
          rows.dstStride * kBlock};
}

/// A chip drops what does not fill a block.
template <typename T>
Rows rowOf(uint32_t count) {
  return {1, int64_t{count} * kElement<T>.bits / 256 * AscendC::ONE_BLK_SIZE, 0, 0};
}

inline void copyRows(Op op, const Operand& to, const Operand& from, const Rows& rows, Where where) {
  execute(to.place.space == Space::Bias ? Op::CopyBias : op, {to, from}, {},
          {whole(rows.count), whole(rows.bytes), whole(rows.sourceGap), whole(rows.targetGap)},
          where);
}

template <typename Params, typename Value>
void copyInPadded(const Operand& to, const Operand& from, const Params& rows,
                  const AscendC::DataCopyPadExtParams<Value>& padding, Where where) {
  execute(Op::CopyInPadded, {to, from}, {},
          {whole(rows.blockCount), whole(rows.blockLen), whole(rows.srcStride),
           whole(int64_t{rows.dstStride} * AscendC::ONE_BLK_SIZE), whole(padding.isPad),
           whole(padding.leftPadding), whole(padding.rightPadding), number(padding.paddingValue)},
          where);
}

template <typename Params>
void copyOutPadded(const Operand& to, const Operand& from, const Params& rows, Where where) {
  copyRows(Op::CopyOutPadded, to, from,
           {rows.blockCount, rows.blockLen, int64_t{rows.srcStride} * AscendC::ONE_BLK_SIZE,
            rows.dstStride},
           where);
}

}  // namespace ts_emu

namespace AscendC {

#define TS_DATA_COPY(op, Target, Source)                                                           \
  template <typename T>                                                                            \
  void DataCopy(const Target<T>& to, const Source<T>& from, uint32_t count, TS_HERE) {             \
    ts_emu::copyRows(ts_emu::Op::op, to.emuOperand(), from.emuOperand(), ts_emu::rowOf<T>(count),  \
                     where);                                                                       \
  }                                                                                                \
  template <typename T>                                                                            \
  void DataCopy(const Target<T>& to, const Source<T>& from, const DataCopyParams& rows, TS_HERE) { \
    ts_emu::copyRows(ts_emu::Op::op, to.emuOperand(), from.emuOperand(),                           \
                     ts_emu::rowsOfBlocks(rows), where);                                           \
  }
TS_DATA_COPY(CopyIn, LocalTensor, GlobalTensor)
TS_DATA_COPY(CopyOut, GlobalTensor, LocalTensor)
TS_DATA_COPY(CopyWithin, LocalTensor, LocalTensor)
#undef TS_DATA_COPY

template <typename T>
void DataCopyPad(const LocalTensor<T>& to, const GlobalTensor<T>& from,
                 const DataCopyExtParams& rows, const DataCopyPadExtParams<T>& padding, TS_HERE) {
  ts_emu::copyInPadded(to.emuOperand(), from.emuOperand(), rows, padding, where);
}
template <typename T>
void DataCopyPad(const LocalTensor<T>& to, const GlobalTensor<T>& from, const DataCopyParams& rows,
                 const DataCopyPadParams& padding, TS_HERE) {
  ts_emu::copyInPadded(to.emuOperand(), from.emuOperand(), rows, padding, where);
}
template <typename T>
void DataCopyPad(const GlobalTensor<T>& to, const LocalTensor<T>& from,
                 const DataCopyExtParams& rows, TS_HERE) {
  ts_emu::copyOutPadded(to.emuOperand(), from.emuOperand(), rows, where);
}
template <typename T>
void DataCopyPad(const GlobalTensor<T>& to, const LocalTensor<T>& from, const DataCopyParams& rows,
                 TS_HERE) {
  ts_emu::copyOutPadded(to.emuOperand(), from.emuOperand(), rows, where);
}

template <typename T>
void SetPadValue(T value) {
  ts_emu::core->registers.padValue = ts_emu::number(value);
}

template <typename T>
void SetAtomicAdd(TS_HERE) {
  ts_emu::core->setAtomic(ts_emu::Atomic::Add, ts_emu::kElement<T>, where);
}
template <typename T>
void SetAtomicMax(TS_HERE) {
  ts_emu::core->setAtomic(ts_emu::Atomic::Max, ts_emu::kElement<T>, where);
}
template <typename T>
void SetAtomicMin(TS_HERE) {
  ts_emu::core->setAtomic(ts_emu::Atomic::Min, ts_emu::kElement<T>, where);
}
inline void SetAtomicNone(TS_HERE) { ts_emu::core->setAtomic(ts_emu::Atomic::None, {}, where); }
inline void DisableDmaAtomic(TS_HERE) { SetAtomicNone(where); }

}  // namespace AscendC
