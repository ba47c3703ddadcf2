// High-level maths. A call without temporary space takes the stack buffer, and one without a count
// covers its source.
#pragma once

#include "ts_emu/elementwise.h"

namespace ts_emu {

using Temporary = AscendC::LocalTensor<uint8_t>;

/// A source of a high-level call: a tensor, or one value for every element.
struct Term {
  Operand tensor;
  Number value;
};

template <typename T>
Term termOf(const AscendC::LocalTensor<T>& tensor) {
  return {tensor.emuOperand()};
}

inline void calculate(Op op, const Operand& to, const Operand& temporary, const Term& a,
                      const Term& b, double coefficient, int64_t count, Where where) {
  execute(op, {to, temporary, a.tensor, b.tensor}, counted(count),
          {a.value, b.value, number(coefficient)}, where);
}

}  // namespace ts_emu

namespace AscendC {

#define TS_LIST(...) __VA_ARGS__

// The four forms of a call. `heads` are its template parameters, and `sources` its parameters after
// the target. `terms` are a, b and the coefficient, and `whole` is the tensor that gives the count.
#define TS_FOUR_FORMS(name, op, heads, sources, terms, whole)                                     \
  template <TS_LIST heads>                                                                        \
  void name(const LocalTensor<T>& to, TS_LIST sources, const ts_emu::Temporary& space,            \
            uint32_t count, TS_HERE) {                                                            \
    ts_emu::calculate(ts_emu::Op::op, to.emuOperand(), space.emuOperand(), TS_LIST terms, count,  \
                      where);                                                                     \
  }                                                                                               \
  template <TS_LIST heads>                                                                        \
  void name(const LocalTensor<T>& to, TS_LIST sources, const ts_emu::Temporary& space, TS_HERE) { \
    ts_emu::calculate(ts_emu::Op::op, to.emuOperand(), space.emuOperand(), TS_LIST terms,         \
                      (whole).GetSize(), where);                                                  \
  }                                                                                               \
  template <TS_LIST heads>                                                                        \
  void name(const LocalTensor<T>& to, TS_LIST sources, uint32_t count, TS_HERE) {                 \
    ts_emu::calculate(ts_emu::Op::op, to.emuOperand(), {}, TS_LIST terms, count, where);          \
  }                                                                                               \
  template <TS_LIST heads>                                                                        \
  void name(const LocalTensor<T>& to, TS_LIST sources, TS_HERE) {                                 \
    ts_emu::calculate(ts_emu::Op::op, to.emuOperand(), {}, TS_LIST terms, (whole).GetSize(),      \
                      where);                                                                     \
  }
#define TS_USUAL_HEADS (typename T, bool kReusesSource = false)

// The twin without TS_HERE is for a template argument, as in elementwise.h.
#define TS_OF_ONE(name, heads)                                                               \
  TS_FOUR_FORMS(name, name, heads, (const LocalTensor<T>& a), (ts_emu::termOf(a), {}, 1), a) \
  template <typename T, bool kReusesSource = false, typename Target = LocalTensor<T>,        \
            typename = ts_emu::IfTensor<Target, T>>                                          \
  void name(const Target& to, const LocalTensor<T>& a, uint32_t count) {                     \
    name(to, a, count, ts_emu::Where());                                                     \
  }
TS_OF_ONE(Sin, TS_USUAL_HEADS)
TS_OF_ONE(Cos, TS_USUAL_HEADS)
TS_OF_ONE(Tan, TS_USUAL_HEADS)
TS_OF_ONE(Asin, TS_USUAL_HEADS)
TS_OF_ONE(Acos, TS_USUAL_HEADS)
TS_OF_ONE(Atan, TS_USUAL_HEADS)
TS_OF_ONE(Sinh, TS_USUAL_HEADS)
TS_OF_ONE(Cosh, TS_USUAL_HEADS)
TS_OF_ONE(Tanh, TS_USUAL_HEADS)
TS_OF_ONE(Asinh, TS_USUAL_HEADS)
TS_OF_ONE(Acosh, TS_USUAL_HEADS)
TS_OF_ONE(Atanh, TS_USUAL_HEADS)
TS_OF_ONE(Erf, TS_USUAL_HEADS)
TS_OF_ONE(Erfc, TS_USUAL_HEADS)
TS_OF_ONE(Log, TS_USUAL_HEADS)
TS_OF_ONE(Log2, TS_USUAL_HEADS)
TS_OF_ONE(Log10, TS_USUAL_HEADS)
TS_OF_ONE(Ceil, TS_USUAL_HEADS)
TS_OF_ONE(Floor, TS_USUAL_HEADS)
TS_OF_ONE(Trunc, TS_USUAL_HEADS)
TS_OF_ONE(Round, TS_USUAL_HEADS)
TS_OF_ONE(Frac, TS_USUAL_HEADS)
TS_OF_ONE(Sign, TS_USUAL_HEADS)
TS_OF_ONE(Sigmoid, TS_USUAL_HEADS)
TS_OF_ONE(Silu, TS_USUAL_HEADS)
TS_OF_ONE(Gelu, (typename T, bool kIsPrecise = false, bool kIsQuick = false))
TS_OF_ONE(FasterGelu, (typename T, bool kIsPrecise = false, bool kIsQuick = false))

TS_FOUR_FORMS(Exp, SeriesExp, (typename T, uint8_t kTerms, bool kReusesSource = false),
              (const LocalTensor<T>& a), (ts_emu::termOf(a), {}, 1), a)

#define TS_OF_TWO(name)                                                                         \
  TS_FOUR_FORMS(name, name, TS_USUAL_HEADS, (const LocalTensor<T>& a, const LocalTensor<T>& b), \
                (ts_emu::termOf(a), ts_emu::termOf(b), 1), a)
TS_OF_TWO(Power)
TS_OF_TWO(Fmod)
TS_OF_TWO(Xor)
TS_OF_TWO(GeGLU)

TS_FOUR_FORMS(Power, Power, TS_USUAL_HEADS, (const LocalTensor<T>& a, const ts_emu::Scalar<T>& b),
              (ts_emu::termOf(a), {{}, ts_emu::number(b)}, 1), a)
TS_FOUR_FORMS(Power, Power, TS_USUAL_HEADS, (const ts_emu::Scalar<T>& a, const LocalTensor<T>& b),
              ({{}, ts_emu::number(a)}, ts_emu::termOf(b), 1), b)
TS_FOUR_FORMS(SwiGLU, SwiGLU, TS_USUAL_HEADS,
              (const LocalTensor<T>& a, const LocalTensor<T>& b, float beta),
              (ts_emu::termOf(a), ts_emu::termOf(b), beta), a)
#undef TS_OF_TWO
#undef TS_OF_ONE
#undef TS_USUAL_HEADS
#undef TS_FOUR_FORMS
#undef TS_LIST

template <typename T, bool kReusesSource = false>
void Swish(const LocalTensor<T>& to, const LocalTensor<T>& a, uint32_t count,
           const ts_emu::Scalar<T>& beta, TS_HERE) {
  ts_emu::calculate(ts_emu::Op::Swish, to.emuOperand(), {}, ts_emu::termOf(a), {}, beta, count,
                    where);
}

template <typename T, typename U, bool kReusesSource = false>
void Axpy(const LocalTensor<T>& to, const LocalTensor<U>& a, ts_emu::Scalar<U> factor,
          const ts_emu::Temporary& /*space*/, uint32_t count, TS_HERE) {
  Axpy(to, a, factor, count, where);
}

#define TS_CLAMP(name)                                                                          \
  template <typename T, bool kReusesSource = false>                                             \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& a, const ts_emu::Temporary& space,  \
            ts_emu::Scalar<T> bound, uint32_t count, TS_HERE) {                                 \
    ts_emu::calculate(ts_emu::Op::name, to.emuOperand(), space.emuOperand(), ts_emu::termOf(a), \
                      {{}, ts_emu::number(bound)}, 1, count, where);                            \
  }                                                                                             \
  template <typename T, bool kReusesSource = false>                                             \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& a, ts_emu::Scalar<T> bound,         \
            uint32_t count, TS_HERE) {                                                          \
    name(to, a, ts_emu::Temporary(), bound, count, where);                                      \
  }
TS_CLAMP(ClampMax)
TS_CLAMP(ClampMin)
#undef TS_CLAMP

}  // namespace AscendC
