#include "bench.h"

namespace {

constexpr int kCount = 150;
double left(int i) { return i % 7 - 3; }
double right(int i) { return i % 5 + 1; }
double most(double a, double b) { return a > b ? a : b; }

template <void (*kCall)(const LocalTensor<float>&, const LocalTensor<float>&, const float&,
                        const int32_t&)>
void callThroughPointer(const LocalTensor<float>& tensor) {
  kCall(tensor, tensor, 2, 8);
}

}  // namespace

// Checks the count form and the form with a mask. The target starts as 2.
#define CHECK(T, call, wanted, tolerance, strides, ...)                           \
  {                                                                               \
    b.used = 0;                                                                   \
    [[maybe_unused]] const auto p = b.make<T>(256, left);                         \
    [[maybe_unused]] const auto q = b.make<T>(256, right);                        \
    const auto counted = b.filled<T>(256, 2);                                     \
    const auto masked = b.filled<T>(256, 2);                                      \
    call(counted, __VA_ARGS__, kCount);                                           \
    call(masked, __VA_ARGS__, 9, 2, strides());                                   \
    expectEach(counted, 256, AT(i < kCount ? (wanted) : 2), tolerance);           \
    constexpr int kLanes = 256 / sizeof(T);                                       \
    expectEach(masked, 2 * kLanes, AT(i % kLanes < 9 ? (wanted) : 2), tolerance); \
  }
#define CHECK_TWO(T, call, wanted) CHECK(T, call, wanted, 1e-3, BinaryRepeatParams, p, q)
#define CHECK_ONE(T, call, wanted, ...) CHECK(T, call, wanted, 1e-3, UnaryRepeatParams, __VA_ARGS__)

KERNEL(two_tensors){
    CHECK_TWO(float, Add, left(i) + right(i)) CHECK_TWO(int32_t, Sub, left(i) - right(i))
        CHECK_TWO(int16_t, Mul, left(i) * right(i)) CHECK_TWO(half, Div, left(i) / right(i))
            CHECK_TWO(half, Max, most(left(i), right(i)))
                CHECK_TWO(int32_t, Min, -most(-left(i), -right(i)))
                    CHECK_TWO(int16_t, And, int(left(i)) & int(right(i)))
                        CHECK_TWO(int16_t, Or, int(left(i)) | int(right(i)))
                            CHECK_TWO(float, AddRelu, most(left(i) + right(i), 0))
                                CHECK_TWO(int16_t, SubRelu, most(left(i) - right(i), 0))
                                    CHECK_TWO(float, MulAddDst, 2 + left(i) * right(i))
                                        CHECK_TWO(half, FusedMulAdd, left(i) * 2 + right(i))
                                            CHECK_TWO(float, MulAddRelu,
                                                      most(left(i) * 2 + right(i), 0))
                                                CHECK_TWO(half, FusedMulAddRelu,
                                                          most(left(i) * 2 + right(i), 0))}

KERNEL(tensor_and_scalar) {
  CHECK_ONE(int32_t, Adds, left(i) + 3, p, 3)
  CHECK_ONE(half, Muls, left(i) * 1.5, p, 1.5)
  CHECK_ONE(int16_t, Maxs, most(left(i), 1), p, 1)
  CHECK_ONE(float, Mins, -most(-left(i), -1), p, 1)
  CHECK_ONE(float, Axpy, 2 + left(i) * 3, p, 3)
  CHECK_ONE(float, LeakyRelu, left(i) < 0 ? left(i) / 4 : left(i), p, 0.25)
  CHECK_ONE(int16_t, ShiftLeft, left(i) * 4, p, 2)
  CHECK_ONE(int32_t, ShiftRight, __builtin_floor(left(i) / 2), p, 1)
  const auto values = b.of<uint16_t>({5, 6, 65535});
  ShiftRight(values, values, 2, 3, 1, {}, true);
  expectAll(values, {1, 2, 16384});
}

KERNEL(one_tensor){CHECK_ONE(half, Abs, most(left(i), -left(i)), p)
                       CHECK_ONE(float, Exp, __builtin_exp(left(i)), p)
                           CHECK_ONE(half, Ln, __builtin_log(right(i)), q)
                               CHECK_ONE(int16_t, Not, -1 - left(i), p)
                                   CHECK_ONE(float, Reciprocal, 1 / right(i), q)
                                       CHECK_ONE(int32_t, Relu, most(left(i), 0), p)
                                           CHECK_ONE(float, Rsqrt, 1 / __builtin_sqrt(right(i)), q)
                                               CHECK_ONE(half, Sqrt, __builtin_sqrt(right(i)), q)}

KERNEL(odd_corners_of_types) {
  const auto wide = b.filled(8, 1);
  MulAddDst(wide, b.filled<half>(16, 300), b.filled<half>(16, 300), 2);
  Axpy(wide, b.filled<half>(16, 2), 3, 1);
  expectAll(wide, {90007, 90001, 1});
  const auto words = b.filled<int32_t>(8, -1);
  And(words, words, b.filled<int32_t>(8, 0), 3);
  expectAll(words, {0, -65536, -1});
  const auto large = b.of<half>({60000});
  Add(large, large, large, 1);
  expectAll(large, {__builtin_inf()});
  const auto wrapping = b.of<int32_t>({2147483647});
  Adds(wrapping, wrapping, 1, 1);
  expectAll(wrapping, {-2147483648.0});
}

KERNEL(operators_and_pointers) {
  const auto six = b.filled(64, 6);
  const auto values = b.counting(64);
  const auto out = b.filled(64);
  out = six + values;
  out = out * values;
  out = out - six;
  out = out / six;
  expectEach(out, 64, AT(((6.0 + i) * i - 6) / 6), 1e-6);
  const auto bits = b.filled<uint8_t>(32, 0);
  bits = values < six;
  expectAll(bits, {63, 0});
  const auto shorts = b.filled<int16_t>(16, 12);
  shorts = shorts & b.filled<int16_t>(16, 6);
  shorts = shorts | b.filled<int16_t>(16, 1);
  expectAll(shorts, {5});
  callThroughPointer<Muls>(six);
  expectEach(six, 9, AT(i < 8 ? 12 : 6));
}

KERNEL(strides_and_chosen_lanes) {
  const auto values = b.counting(512);
  const auto out = b.filled(512);
  // Every other block of the target, and one block of the second source for all.
  Add(out, values, values, 64, 2, {2, 1, 0, 16, 8, 0});
  expectEach(out, 256, AT(i / 8 % 2 == 0 ? i / 16 * 8 + 2 * (i % 8) : -1));
  const auto halves = b.filled<half>(256, 0);
  const uint64_t chosen[2] = {0b101, uint64_t{1} << 63};
  Duplicate(halves, 7, chosen, 2, 1, 8);
  expectEach(halves, 256, AT(i % 128 == 0 || i % 128 == 2 || i % 128 == 127 ? 7 : 0));
  const auto sums = b.filled(64, 0);
  Add(sums, values, sums, 64, 3, {1, 1, 1, 0, 8, 0});
  expectEach(sums, 64, AT(3 * i + 192));
}

KERNEL(the_mask_register) {
  const auto out = b.filled(192, 0);
  const auto addOne = [&](int repeats) {
    Adds<float, false>(out, out, 1, MASK_PLACEHOLDER, repeats, {});
  };
  SetVectorMask<float>(0, 0b10);
  addOne(1);
  AscendCUtils::SetMask<float>(3);
  addOne(1);
  Adds(out, out, 0, 1, 1, {});
  addOne(1);
  expectAll(out, {2, 2, 1, 0});
  Duplicate(out, 0, 192);
  addOne(1);
  SetMaskCount();
  SetVectorMask<float, MaskMode::COUNTER>(130);
  addOne(0);
  SetMaskNorm();
  ResetMask();
  addOne(0);
  Adds(out, out, 9, 0, 1, {});
  Adds(out, out, 9, 0);
  InitSocState();
  expectEach(out, 192, AT((i < 64) + (i < 130)));
}

namespace {

template <typename To, typename From>
void expectCast(Bench& b, RoundMode mode, std::initializer_list<double> from,
                std::initializer_list<double> to, TS_HERE) {
  const auto target = b.filled<To>(32, 0);
  Cast(target, b.of<From>(from), mode, from.size(), where);
  expectAll(target, to, where);
}

}  // namespace

KERNEL(casts) {
  using R = RoundMode;
  const std::initializer_list<double> ties = {0.5, 1.5, -2.5, 2.25};
  expectCast<int32_t, float>(b, R::CAST_RINT, ties, {0, 2, -2, 2});
  expectCast<int16_t, float>(b, R::CAST_FLOOR, ties, {0, 1, -3, 2});
  expectCast<int64_t, float>(b, R::CAST_CEIL, ties, {1, 2, -2, 3});
  expectCast<float, float>(b, R::CAST_ROUND, ties, {1, 2, -3, 2});
  expectCast<int32_t, half>(b, R::CAST_TRUNC, ties, {0, 1, -2, 2});
  expectCast<int32_t, bfloat16_t>(b, R::CAST_ROUND, ties, {1, 2, -3, 2});
  expectCast<half, float>(b, R::CAST_NONE, {2049, 2051}, {2048, 2052});
  expectCast<half, float>(b, R::CAST_ODD, {2048.5, 2050, 2053}, {2050, 2050, 2054});
  expectCast<half, float>(b, R::CAST_FLOOR, {2049.5, -2048.5, 1e6}, {2048, -2050, 65504});
  expectCast<bfloat16_t, float>(b, R::CAST_CEIL, {256.5, -257}, {258, -256});
  expectCast<float, bfloat16_t>(b, R::CAST_NONE, {258}, {258});
  expectCast<int8_t, half>(b, R::CAST_NONE, {300, -300, 2.5}, {127, -128, 2});
  expectCast<uint8_t, half>(b, R::CAST_ROUND, {300, -3}, {255, 0});
  expectCast<half, uint8_t>(b, R::CAST_NONE, {200}, {200});
  expectCast<half, int16_t>(b, R::CAST_TRUNC, {2051}, {2050});
  expectCast<float, int32_t>(b, R::CAST_CEIL, {16777217}, {16777218});
  expectCast<int16_t, int32_t>(b, R::CAST_NONE, {70000, -5}, {32767, -5});
  expectCast<int32_t, int64_t>(b, R::CAST_NONE, {-1e12}, {-2147483648.0});
  expectCast<float, int64_t>(b, R::CAST_FLOOR, {0x1p40 + 1}, {0x1p40});
  SetDeqScale(0.5);
  expectCast<half, int32_t>(b, R::CAST_NONE, {9}, {4.5});
}

KERNEL(casts_of_nibbles_and_in_place) {
  const auto bytes = b.filled<uint8_t>(32, 0);
  const auto nibbles = bytes.ReinterpretCast<int4b_t>();
  const auto halves = b.of<half>({1, -2, 9, -9});
  Cast(nibbles, halves, RoundMode::CAST_RINT, 4);
  expectAll(bytes, {0xe1, 0x87, 0});
  nibbles.SetValue(1, 3);
  Cast(halves, nibbles, RoundMode::CAST_NONE, 4);
  expectAll(halves, {1, 3, 7, -8});
  expectAll(nibbles, {1, 3, 7, -8});

  const auto values = b.counting(256);
  Cast(values.ReinterpretCast<half>(), values, RoundMode::CAST_RINT, 64, 4, {1, 1, 4, 8});
  expectEach(values.ReinterpretCast<half>(), 256, AT(i));
}

KERNEL(comparisons) {
  const auto values = b.counting(128);
  const auto threes = b.filled(128, 3);
  const auto bits = b.filled<uint8_t>(32, 0);
  const int wanted[] = {0x07, 0xf0, 0x08, 0x0f, 0xf8, 0xf7};
  for (int mode = 0; mode < 6; ++mode) {
    Compare(bits, values, threes, CMPMODE(mode), 64);
    expectAll(bits, {double(wanted[mode])});
  }
  CompareScalar(bits, values, 65, CMPMODE::LT, 128);
  expectEach(bits, 16, AT(i < 8 ? 255 : i == 8));
  Compares(bits, b.counting<int32_t>(128), 64, CMPMODE::EQ, 1, 2, {});
  expectEach(bits, 16, AT(i == 8));
  Compare(bits, values[64], values, CMPMODE::GT, 1, 1, {1, 1, 1, 8, 8, 8});
  expectEach(bits, 8, AT(255));
}

KERNEL(selections) {
  const auto values = b.counting(128);
  const auto nines = b.filled(128, 9);
  const auto out = b.filled(128);
  const auto bits = b.make<uint8_t>(32, AT(i < 8 ? 0x55 : 0xff));
  Select(out, bits, values, nines, SELMODE::VSEL_TENSOR_TENSOR_MODE, 100);
  expectEach(out, 128, AT(i >= 100 ? -1 : i >= 64 || i % 2 == 0 ? i : 9));
  Select(out, bits, values, 5, SELMODE::VSEL_TENSOR_SCALAR_MODE, 64, 2, {});
  expectEach(out, 128, AT(i >= 64 || i % 2 == 0 ? i : 5));
  Select(out, bits, values, nines, SELMODE::VSEL_CMPMASK_SPR, 64, 2, {});
  expectEach(out, 128, AT(i % 2 == 0 ? i : 9));

  Compare(values, nines, CMPMODE::LT, 64, BinaryRepeatParams());
  const auto saved = b.filled<uint8_t>(32, 0);
  GetCmpMask(saved);
  expectAll(saved, {255, 1, 0});
  Select<float, SELMODE::VSEL_CMPMASK_SPR>(out, values, nines, 1, {});
  expectEach(out, 64, AT(i < 9 ? i : 9));
  SetCmpMask(bits);
  Select<float, SELMODE::VSEL_CMPMASK_SPR>(out, values, nines, 1, {});
  expectEach(out, 64, AT(i % 2 == 0 ? i : 9));
}
