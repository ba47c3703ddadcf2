#include "bench.h"

namespace {

double small(int i) { return (i - 8) / 9.0F; }
double large(int i) { return 1 + i / 4.0; }
double sigmoid(double x) { return 1 / (1 + __builtin_exp(-x)); }
double tanhGelu(double x) {
  return x / 2 * (1 + __builtin_tanh(0.7978845608 * (x + 0.044715 * x * x * x)));
}

}  // namespace

// All four forms. `v` is the source's value.
#define CHECK(call, values, wanted)                   \
  for (int form = 0; form < 4; ++form) {              \
    b.used = 0;                                       \
    const auto from = b.make<float>(16, values);      \
    const auto to = b.filled(16);                     \
    const auto space = b.filled<uint8_t>(32, 0);      \
    if (form == 0) call(to, from);                    \
    if (form == 1) call(to, from, space);             \
    if (form == 2) call(to, from, 9);                 \
    if (form == 3) call(to, from, space, 9);          \
    const auto valueAt = [=](int i) {                 \
      const double v = values(i);                     \
      return form < 2 || i < 9 ? double(wanted) : -1; \
    };                                                \
    expectEach(to, 16, valueAt, 1e-6);                \
    expectAll(space, {form % 2 == 0 ? 0.0 : 255.0});  \
  }

KERNEL(functions_of_c){
    CHECK(Sin, large, __builtin_sin(v)) CHECK(Cos, large, __builtin_cos(v)) CHECK(Tan, small,
                                                                                  __builtin_tan(v))
        CHECK(Asin, small, __builtin_asin(v)) CHECK(Acos, small, __builtin_acos(v))
            CHECK(Atan, large, __builtin_atan(v)) CHECK(Sinh, small, __builtin_sinh(v))
                CHECK(Cosh, small, __builtin_cosh(v)) CHECK(Tanh, small, __builtin_tanh(v))
                    CHECK(Asinh, small, __builtin_asinh(v)) CHECK(Acosh, large, __builtin_acosh(v))
                        CHECK(Atanh, small, __builtin_atanh(v)) CHECK(Erf, small, __builtin_erf(v))
                            CHECK(Erfc, small, 1 - __builtin_erf(v))
                                CHECK(Log, large, __builtin_log(v))
                                    CHECK(Log2, large, __builtin_log(v) / __builtin_log(2))
                                        CHECK(Log10, large, __builtin_log(v) / __builtin_log(10))}

KERNEL(roundings_and_activations){
    CHECK(Ceil, small, v > 0) CHECK(Floor, small, -(v < 0)) CHECK(Trunc, large, int(v))
        CHECK(Round, large,
              v == 2.5   ? 2
              : v == 4.5 ? 4
                         : __builtin_round(v)) CHECK(Frac, large, v - int(v))
            CHECK(Sign, small, v == 0 ? 0 : v / abs(v)) CHECK(Sigmoid, small, sigmoid(v))
                CHECK(Silu, small, v* sigmoid(v)) CHECK(Gelu, small, tanhGelu(v))
                    CHECK(FasterGelu, small, v* sigmoid(1.702 * v))}

KERNEL(maths_with_more_arguments) {
  const auto p = b.make<float>(16, large);
  const auto q = b.make<float>(16, small);
  const auto out = b.filled(16);
  const auto space = b.filled<uint8_t>(32, 0);
  Exp<float, 10>(out, q, space, 16);
  expectEach(out, 16, AT(__builtin_exp(small(i))), 1e-6);
  Swish(out, q, 16, 2);
  expectEach(out, 16, AT(small(i) * sigmoid(2 * small(i))), 1e-6);
  Power(out, p, q);
  expectEach(out, 16, AT(__builtin_pow(large(i), small(i))), 1e-6);
  Power(out, p, 2.0F, 16);
  expectEach(out, 16, AT(large(i) * large(i)));
  Power(out, 2.0F, q, space);
  expectEach(out, 16, AT(__builtin_exp2(small(i))), 1e-6);
  Fmod(out, p, b.filled(16, 1), 16);
  expectEach(out, 16, AT(i % 4 / 4.0));
  ClampMax(out, p, space, 2, 16);
  ClampMin(out, out, 1.5, 16);
  expectAll(out, {1.5, 1.5, 1.5, 1.75, 2, 2});
  Axpy(out, p, 2, space, 1);
  expectAll(out, {3.5, 1.5});
  SwiGLU(out, p, q, 2.0F);
  expectEach(out, 16, AT(large(i) * small(i) * sigmoid(2 * small(i))), 1e-6);
  GeGLU(out, p, q, space, 16);
  expectEach(out, 16, AT(large(i) * tanhGelu(small(i))), 1e-6);

  const auto whole = b.of<int32_t>({3, -2, 7});
  Power(whole, whole, 3);
  expectAll(whole, {27, -8, 343});
  const auto shorts = b.of<int16_t>({5, -1});
  Xor(shorts, shorts, b.of<int16_t>({3, 1}));
  expectAll(shorts, {6, -2});
}

KERNEL(soft_max) {
  const auto rows = b.make<float>(16, AT(i % 8 < 2 ? i / 8 + i % 8 : 99));
  const auto out = b.filled(16);
  const auto sums = b.filled(16);
  const auto maxima = b.filled(16);
  const SoftMaxShapeInfo shape = {2, 8, 2, 2};
  SoftMax(out, sums, maxima, rows, SoftMaxTiling(), shape);
  expectEach(out, 16, AT(i % 8 == 0 ? sigmoid(-1) : i % 8 == 1 ? sigmoid(1) : 0), 1e-6);
  expectEach(sums, 16, AT(1 + __builtin_exp(-1)), 1e-6);
  expectEach(maxima, 16, AT(1 + i / 8));
  assert(AdjustSoftMaxRes(out, maxima, 0x40000000, 5, shape));
  assert(!AdjustSoftMaxRes(out, maxima, 0, 6, shape));
  expectEach(out[7], 9, AT(i == 0 ? 0 : 5));
  SoftMax(rows, rows, b.filled<uint8_t>(32, 0), SoftMaxTiling(), shape);
  expectEach(rows[8], 2, AT(sigmoid(2 * i - 1)), 1e-6);
}

KERNEL(norms) {
  const auto rows = b.of<float>({1, 7, 99, 99, 99, 99, 99, 99, 2, 14});
  const auto gamma = b.of<float>({5, 10});
  const auto beta = b.of<float>({1, 2});
  const auto out = b.filled(16);
  const auto means = b.filled(8);
  const auto spreads = b.filled(8);
  RmsNorm(out, rows, gamma, 0, {1, 2, 8, 2});
  expectEach(out, 10, AT(i % 8 == 0 ? 1 : i % 8 == 1 ? 14 : -1), 1e-6);
  LayerNorm(out, means, spreads, rows, gamma, beta, 0, LayerNormTiling{2, 1, 8, 2});
  expectAll(out, {-4, 12});
  expectAll(means, {4, 8});
  expectAll(spreads, {9, 36});
  static constexpr LayerNormConfig kNoBeta = {true};
  LayerNorm<float, float, false, kNoBeta>(out, means, spreads, rows, gamma, beta, 7, {2, 2, 8},
                                          LayerNormSeparateTiling());
  expectAll(out, {-3.75, 7.5});
  expectAll(spreads, {0.25});
  static_assert(sizeof(SoftMaxTiling) == 4 * 16 && sizeof(RmsNormTiling) == 4 * 12);
  static_assert(sizeof(LayerNormTiling) == 4 * 26 && sizeof(LayerNormSeparateTiling) == 4 * 26);
}
