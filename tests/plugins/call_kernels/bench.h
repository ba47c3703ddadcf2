// Each kernel of this folder makes calls of Ascend C, and traps unless their results equal those of
// a plain loop. The emulator's test runs every one that it finds by the macro KERNEL.
#pragma once

#include "kernel_operator.h"

using namespace AscendC;

/// UB to take tensors from, and two tensors of 4,096 floats in global memory. `x[i]` is i.
struct Bench {
  Bench(GM_ADDR from, GM_ADDR to) {
    x.SetGlobalBuffer(reinterpret_cast<float*>(from));
    y.SetGlobalBuffer(reinterpret_cast<float*>(to));
    pipe.InitBuffer(room, 128 << 10);
  }

  template <typename T, typename Value>
  LocalTensor<T> make(int count, Value valueAt) {
    const LocalTensor<T> tensor = room.GetWithOffset<T>(count, used);
    used += AlignUp(count * sizeof(T), 32);
    for (int i = 0; i < count; ++i) tensor.SetValue(i, valueAt(i));
    return tensor;
  }
  template <typename T = float>
  LocalTensor<T> filled(int count, double value = -1) {
    return make<T>(count, [=](int /*index*/) { return value; });
  }
  template <typename T = float>
  LocalTensor<T> counting(int count) {
    return make<T>(count, [](int i) { return i; });
  }
  template <typename T>
  LocalTensor<T> of(std::initializer_list<double> values) {
    return make<T>(static_cast<int>(values.size()), [=](int i) { return values.begin()[i]; });
  }

  GlobalTensor<float> x, y;
  TPipe pipe;
  TBuf<> room;
  uint32_t used = 0;
};

inline void expectNear(double actual, double wanted, double tolerance, int index, TS_HERE) {
  if (actual == wanted || abs(actual - wanted) <= tolerance * (1 + abs(wanted))) return;
  printf("element %d is %f, not %f\n", index, actual, wanted);
  Trap(where);
}

template <typename Tensor, typename Value>
void expectEach(const Tensor& tensor, int count, Value valueAt, double tolerance = 0, TS_HERE) {
  for (int i = 0; i < count; ++i)
    expectNear(static_cast<double>(tensor.GetValue(i)), valueAt(i), tolerance, i, where);
}

template <typename Tensor>
void expectAll(const Tensor& tensor, std::initializer_list<double> values, TS_HERE) {
  expectEach(
      tensor, static_cast<int>(values.size()), [=](int i) { return values.begin()[i]; }, 0, where);
}

/// The value of element `i`.
#define AT(value) [=]([[maybe_unused]] int i) { return value; }

#define KERNEL(name)                                                          \
  static void name##_body(Bench& b);                                          \
  extern "C" __global__ void name(GM_ADDR x, GM_ADDR y, GM_ADDR /*tiling*/) { \
    Bench bench(x, y);                                                        \
    name##_body(bench);                                                       \
  }                                                                           \
  static void name##_body([[maybe_unused]] Bench& b)
