// Compare and Select, which pass a bit for each element between them.
#pragma once

#include "ts_emu/masks.h"

namespace AscendC {

enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
enum class SELMODE : uint8_t { VSEL_CMPMASK_SPR, VSEL_TENSOR_SCALAR_MODE, VSEL_TENSOR_TENSOR_MODE };

template <typename T, typename U>
void Compare(const LocalTensor<U>& bits, const LocalTensor<T>& a, const LocalTensor<T>& b,
             CMPMODE mode, uint32_t count, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Compare, {bits.emuOperand(), a.emuOperand(), b.emuOperand()},
                  ts_emu::counted(count), {ts_emu::number(mode)}, where);
}
template <typename T, typename U, bool kSetsMask = true>
void Compare(const LocalTensor<U>& bits, const LocalTensor<T>& a, const LocalTensor<T>& b,
             CMPMODE mode, ts_emu::Mask mask, int64_t repeats, const BinaryRepeatParams& strides,
             TS_HERE) {
  ts_emu::execute(ts_emu::Op::Compare,
                  {bits.emuOperand(), TS_STRIDED(a, src0), TS_STRIDED(b, src1)},
                  mask.lanes(repeats, kSetsMask), {ts_emu::number(mode)}, where);
}
/// Into the compare register.
template <typename T, bool kSetsMask = true>
void Compare(const LocalTensor<T>& a, const LocalTensor<T>& b, CMPMODE mode, ts_emu::Mask mask,
             const BinaryRepeatParams& strides, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Compare, {{}, TS_STRIDED(a, src0), TS_STRIDED(b, src1)},
                  mask.lanes(1, kSetsMask), {ts_emu::number(mode)}, where);
}

#define TS_COMPARE_SCALAR(name)                                                                    \
  template <typename T, typename U>                                                                \
  void name(const LocalTensor<U>& bits, const LocalTensor<T>& a, ts_emu::Scalar<T> value,          \
            CMPMODE mode, uint32_t count, TS_HERE) {                                               \
    ts_emu::execute(ts_emu::Op::CompareScalar, {bits.emuOperand(), a.emuOperand()},                \
                    ts_emu::counted(count), {ts_emu::number(mode), ts_emu::number(value)}, where); \
  }                                                                                                \
  template <typename T, typename U, bool kSetsMask = true>                                         \
  void name(const LocalTensor<U>& bits, const LocalTensor<T>& a, ts_emu::Scalar<T> value,          \
            CMPMODE mode, ts_emu::Mask mask, int64_t repeats, const UnaryRepeatParams& strides,    \
            TS_HERE) {                                                                             \
    ts_emu::execute(ts_emu::Op::CompareScalar, {bits.emuOperand(), TS_STRIDED(a, src)},            \
                    mask.lanes(repeats, kSetsMask), {ts_emu::number(mode), ts_emu::number(value)}, \
                    where);                                                                        \
  }
TS_COMPARE_SCALAR(CompareScalar)
TS_COMPARE_SCALAR(Compares)
#undef TS_COMPARE_SCALAR

#define TS_COMPARISON(symbol, mode)                                                       \
  template <typename T>                                                                   \
  ts_emu::PendingCall operator symbol(const LocalTensor<T>& a, const LocalTensor<T>& b) { \
    return {ts_emu::Op::Compare, a.emuOperand(), b.emuOperand(),                          \
            static_cast<int64_t>(CMPMODE::mode)};                                         \
  }
TS_COMPARISON(<, LT)
TS_COMPARISON(>, GT)
TS_COMPARISON(==, EQ)
TS_COMPARISON(<=, LE)
TS_COMPARISON(>=, GE)
TS_COMPARISON(!=, NE)
#undef TS_COMPARISON

template <typename T>
void GetCmpMask(const LocalTensor<T>& bits, TS_HERE) {
  ts_emu::execute(ts_emu::Op::GetCmpMask, {bits.emuOperand()}, {}, {}, where);
}
template <typename T>
void SetCmpMask(const LocalTensor<T>& bits, TS_HERE) {
  ts_emu::execute(ts_emu::Op::SetCmpMask, {bits.emuOperand()}, {}, {}, where);
}

template <typename T, typename U>
void Select(const LocalTensor<T>& to, const LocalTensor<U>& bits, const LocalTensor<T>& a,
            const LocalTensor<T>& b, SELMODE mode, uint32_t count, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Select,
                  {to.emuOperand(), bits.emuOperand(), a.emuOperand(), b.emuOperand()},
                  ts_emu::counted(count), {ts_emu::number(mode)}, where);
}
template <typename T, typename U>
void Select(const LocalTensor<T>& to, const LocalTensor<U>& bits, const LocalTensor<T>& a,
            ts_emu::Scalar<T> b, SELMODE mode, uint32_t count, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Select, {to.emuOperand(), bits.emuOperand(), a.emuOperand()},
                  ts_emu::counted(count), {ts_emu::number(mode), ts_emu::number(b)}, where);
}
template <typename T, typename U, bool kSetsMask = true>
void Select(const LocalTensor<T>& to, const LocalTensor<U>& bits, const LocalTensor<T>& a,
            const LocalTensor<T>& b, SELMODE mode, ts_emu::Mask mask, int64_t repeats,
            const BinaryRepeatParams& strides, TS_HERE) {
  ts_emu::execute(
      ts_emu::Op::Select,
      {TS_STRIDED(to, dst), bits.emuOperand(), TS_STRIDED(a, src0), TS_STRIDED(b, src1)},
      mask.lanes(repeats, kSetsMask), {ts_emu::number(mode)}, where);
}
template <typename T, typename U, bool kSetsMask = true>
void Select(const LocalTensor<T>& to, const LocalTensor<U>& bits, const LocalTensor<T>& a,
            ts_emu::Scalar<T> b, SELMODE mode, ts_emu::Mask mask, int64_t repeats,
            const BinaryRepeatParams& strides, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Select, {TS_STRIDED(to, dst), bits.emuOperand(), TS_STRIDED(a, src0)},
                  mask.lanes(repeats, kSetsMask), {ts_emu::number(mode), ts_emu::number(b)}, where);
}
/// By the compare register.
template <typename T, SELMODE kMode>
void Select(const LocalTensor<T>& to, const LocalTensor<T>& a, const LocalTensor<T>& b,
            int64_t repeats, const BinaryRepeatParams& strides, TS_HERE) {
  if (kMode != SELMODE::VSEL_CMPMASK_SPR)
    ts_emu::core->refuse("Select with an address in the compare register", where);
  ts_emu::execute(ts_emu::Op::Select,
                  {TS_STRIDED(to, dst), {}, TS_STRIDED(a, src0), TS_STRIDED(b, src1)},
                  ts_emu::Mask(0).lanes(repeats, false), {ts_emu::number(kMode)}, where);
}

}  // namespace AscendC
