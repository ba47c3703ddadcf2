// Elementwise vector calls, each with a count, or with a mask, repeats and strides.
//
// Kernels also pass the count forms as template arguments, which needs their exact signatures. Each
// therefore has a twin without TS_HERE. Its target is a template parameter, so that a plain call
// prefers the form that knows its line.
#pragma once

#include "ts_emu/masks.h"
#include "ts_emu/scalars.h"

namespace ts_emu {
template <typename Target, typename T>
using IfTensor = std::enable_if_t<std::is_same_v<Target, AscendC::LocalTensor<T>>>;
}

namespace AscendC {

// `U` is the type of the sources. The template parameters follow it.
#define TS_OF_TWO_TENSORS(name, op, U, ...)                                                       \
  template <__VA_ARGS__>                                                                          \
  void name(const LocalTensor<T>& to, const LocalTensor<U>& a, const LocalTensor<U>& b,           \
            const int32_t& count, TS_HERE) {                                                      \
    ts_emu::execute(ts_emu::Op::op, {to.emuOperand(), a.emuOperand(), b.emuOperand()},            \
                    ts_emu::counted(count), {}, where);                                           \
  }                                                                                               \
  template <typename T, typename Target = LocalTensor<T>, typename = ts_emu::IfTensor<Target, T>> \
  void name(const Target& to, const LocalTensor<T>& a, const LocalTensor<T>& b,                   \
            const int32_t& count) {                                                               \
    name(to, a, b, count, ts_emu::Where());                                                       \
  }                                                                                               \
  template <__VA_ARGS__, bool kSetsMask = true>                                                   \
  void name(const LocalTensor<T>& to, const LocalTensor<U>& a, const LocalTensor<U>& b,           \
            ts_emu::Mask mask, int64_t repeats, const BinaryRepeatParams& strides, TS_HERE) {     \
    ts_emu::execute(ts_emu::Op::op,                                                               \
                    {TS_STRIDED(to, dst), TS_STRIDED(a, src0), TS_STRIDED(b, src1)},              \
                    mask.lanes(repeats, kSetsMask), {}, where);                                   \
  }
TS_OF_TWO_TENSORS(Add, Add, T, typename T)
TS_OF_TWO_TENSORS(Sub, Sub, T, typename T)
TS_OF_TWO_TENSORS(Mul, Mul, T, typename T)
TS_OF_TWO_TENSORS(Div, Div, T, typename T)
TS_OF_TWO_TENSORS(Max, Max, T, typename T)
TS_OF_TWO_TENSORS(Min, Min, T, typename T)
TS_OF_TWO_TENSORS(And, And, T, typename T)
TS_OF_TWO_TENSORS(Or, Or, T, typename T)
TS_OF_TWO_TENSORS(AddRelu, AddRelu, T, typename T)
TS_OF_TWO_TENSORS(SubRelu, SubRelu, T, typename T)
TS_OF_TWO_TENSORS(FusedMulAdd, FusedMulAdd, T, typename T)
TS_OF_TWO_TENSORS(MulAddRelu, MulAddRelu, T, typename T)
TS_OF_TWO_TENSORS(FusedMulAddRelu, MulAddRelu, T, typename T)
TS_OF_TWO_TENSORS(MulAddDst, MulAddDst, U, typename T, typename U)
#undef TS_OF_TWO_TENSORS

#define TS_OF_TENSOR_AND_SCALAR(name, U, ...)                                                     \
  template <__VA_ARGS__, bool kSetsMask = true>                                                   \
  void name(const LocalTensor<T>& to, const LocalTensor<U>& a, const ts_emu::Scalar<U>& value,    \
            const int32_t& count, TS_HERE) {                                                      \
    ts_emu::execute(ts_emu::Op::name, {to.emuOperand(), a.emuOperand()},                          \
                    ts_emu::counted(count, kSetsMask), {ts_emu::number(value)}, where);           \
  }                                                                                               \
  template <typename T, typename Target = LocalTensor<T>, typename = ts_emu::IfTensor<Target, T>> \
  void name(const Target& to, const LocalTensor<T>& a, const ts_emu::Scalar<T>& value,            \
            const int32_t& count) {                                                               \
    name(to, a, value, count, ts_emu::Where());                                                   \
  }                                                                                               \
  template <__VA_ARGS__, bool kSetsMask = true>                                                   \
  void name(const LocalTensor<T>& to, const LocalTensor<U>& a, const ts_emu::Scalar<U>& value,    \
            ts_emu::Mask mask, int64_t repeats, const UnaryRepeatParams& strides, TS_HERE) {      \
    ts_emu::execute(ts_emu::Op::name, {TS_STRIDED(to, dst), TS_STRIDED(a, src)},                  \
                    mask.lanes(repeats, kSetsMask), {ts_emu::number(value)}, where);              \
  }
TS_OF_TENSOR_AND_SCALAR(Adds, T, typename T)
TS_OF_TENSOR_AND_SCALAR(Muls, T, typename T)
TS_OF_TENSOR_AND_SCALAR(Maxs, T, typename T)
TS_OF_TENSOR_AND_SCALAR(Mins, T, typename T)
TS_OF_TENSOR_AND_SCALAR(LeakyRelu, T, typename T)
TS_OF_TENSOR_AND_SCALAR(ShiftLeft, T, typename T)
TS_OF_TENSOR_AND_SCALAR(ShiftRight, T, typename T)
TS_OF_TENSOR_AND_SCALAR(Axpy, U, typename T, typename U)
#undef TS_OF_TENSOR_AND_SCALAR

template <typename T, bool kSetsMask = true>
void ShiftRight(const LocalTensor<T>& to, const LocalTensor<T>& a, const ts_emu::Scalar<T>& value,
                ts_emu::Mask mask, int64_t repeats, const UnaryRepeatParams& strides, bool rounds,
                TS_HERE) {
  ts_emu::execute(ts_emu::Op::ShiftRight, {TS_STRIDED(to, dst), TS_STRIDED(a, src)},
                  mask.lanes(repeats, kSetsMask), {ts_emu::number(value), ts_emu::whole(rounds)},
                  where);
}

#define TS_OF_ONE_TENSOR(name)                                                                     \
  template <typename T>                                                                            \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& a, const int32_t& count, TS_HERE) {    \
    ts_emu::execute(ts_emu::Op::name, {to.emuOperand(), a.emuOperand()}, ts_emu::counted(count),   \
                    {}, where);                                                                    \
  }                                                                                                \
  template <typename T, typename Target = LocalTensor<T>, typename = ts_emu::IfTensor<Target, T>>  \
  void name(const Target& to, const LocalTensor<T>& a, const int32_t& count) {                     \
    name(to, a, count, ts_emu::Where());                                                           \
  }                                                                                                \
  template <typename T, bool kSetsMask = true>                                                     \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& a, ts_emu::Mask mask, int64_t repeats, \
            const UnaryRepeatParams& strides, TS_HERE) {                                           \
    ts_emu::execute(ts_emu::Op::name, {TS_STRIDED(to, dst), TS_STRIDED(a, src)},                   \
                    mask.lanes(repeats, kSetsMask), {}, where);                                    \
  }
TS_OF_ONE_TENSOR(Abs)
TS_OF_ONE_TENSOR(Exp)
TS_OF_ONE_TENSOR(Ln)
TS_OF_ONE_TENSOR(Not)
TS_OF_ONE_TENSOR(Reciprocal)
TS_OF_ONE_TENSOR(Relu)
TS_OF_ONE_TENSOR(Rsqrt)
TS_OF_ONE_TENSOR(Sqrt)
#undef TS_OF_ONE_TENSOR

template <typename T>
void Duplicate(const LocalTensor<T>& to, const ts_emu::Scalar<T>& value, const int32_t& count,
               TS_HERE) {
  ts_emu::execute(ts_emu::Op::Duplicate, {to.emuOperand()}, ts_emu::counted(count),
                  {ts_emu::number(value)}, where);
}
template <typename T, bool kSetsMask = true>
void Duplicate(const LocalTensor<T>& to, const ts_emu::Scalar<T>& value, ts_emu::Mask mask,
               int64_t repeats, uint16_t blockStride, uint8_t repeatStride, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Duplicate, {to.emuOperand(blockStride, repeatStride)},
                  mask.lanes(repeats, kSetsMask), {ts_emu::number(value)}, where);
}

template <typename T, typename U>
void Cast(const LocalTensor<T>& to, const LocalTensor<U>& from, RoundMode mode, uint32_t count,
          TS_HERE) {
  ts_emu::execute(ts_emu::Op::Cast, {to.emuOperand(), from.emuOperand()}, ts_emu::counted(count),
                  {ts_emu::number(mode)}, where);
}
template <typename T, typename U, bool kSetsMask = true>
void Cast(const LocalTensor<T>& to, const LocalTensor<U>& from, RoundMode mode, ts_emu::Mask mask,
          int64_t repeats, const UnaryRepeatParams& strides, TS_HERE) {
  ts_emu::execute(ts_emu::Op::Cast, {TS_STRIDED(to, dst), TS_STRIDED(from, src)},
                  mask.lanes(repeats, kSetsMask), {ts_emu::number(mode)}, where);
}

inline void SetDeqScale(half scale) {
  ts_emu::core->registers.dequantScale = ts_emu::number(scale);
}

#define TS_OPERATOR(symbol, op)                                                           \
  template <typename T>                                                                   \
  ts_emu::PendingCall operator symbol(const LocalTensor<T>& a, const LocalTensor<T>& b) { \
    return {ts_emu::Op::op, a.emuOperand(), b.emuOperand()};                              \
  }
TS_OPERATOR(+, Add)
TS_OPERATOR(-, Sub)
TS_OPERATOR(*, Mul)
TS_OPERATOR(/, Div)
TS_OPERATOR(&, And)
TS_OPERATOR(|, Or)
#undef TS_OPERATOR

}  // namespace AscendC
