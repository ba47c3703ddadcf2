#pragma once

// What the Ascend C kernels share. They are C++17, with no library, no double and no recursion.

#include "kernel_operator.h"

#define TS_KERNEL_FN __aicore__ inline

// CANN 9 withdraws the macro that states a kernel's type, in favour of a qualifier.
#if TS_CANN_MAJOR >= 9
#define TS_VECTOR_ENTRY extern "C" __global__ __vector__
#define TS_DECLARE_VECTOR_TASK()
#define TS_CUBE_ENTRY extern "C" __global__ __cube__
#define TS_DECLARE_CUBE_TASK()
#else
#define TS_VECTOR_ENTRY extern "C" __global__ __aicore__
#define TS_DECLARE_VECTOR_TASK() KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY)
#define TS_CUBE_ENTRY extern "C" __global__ __aicore__
#define TS_DECLARE_CUBE_TASK() KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIC_ONLY)
#endif
#include "kernels/common/records.h"

namespace tilescope {

using namespace AscendC;

TS_KERNEL_FN int64_t inBlocks(int64_t bytes) { return (bytes + 31) / 32 * 32; }

/// Only its members of the type `Word` may be used; read a float through a `__gm__` pointer.
template <typename Word = int64_t, typename Record>
TS_KERNEL_FN void readRecord(GM_ADDR tiling, Record& record) {
  auto* words = reinterpret_cast<Word*>(&record);
  for (uint32_t i = 0; i < sizeof(Record) / sizeof(Word); ++i)
    words[i] = reinterpret_cast<__gm__ Word*>(tiling)[i];
}

template <typename T>
TS_KERNEL_FN GlobalTensor<T> globalAt(GM_ADDR address) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

/// Makes the event's second unit wait for all that its first was given.
template <HardEvent kEvent>
TS_KERNEL_FN void order(TPipe& pipe) {
  const int32_t id = pipe.FetchEventID(kEvent);  // NOLINT(bugprone-signed-char-misuse)
  SetFlag<kEvent>(id);
  WaitFlag<kEvent>(id);
}

/// `count` rows of `bytes`. Pitches run from one row's start to the next's, in bytes.
struct Strip {
  int64_t count, bytes;
  int64_t globalPitch, localPitch;

  static TS_KERNEL_FN Strip single(int64_t bytes) { return {1, bytes, bytes, inBlocks(bytes)}; }

  /// How many rows one instruction can move.
  TS_KERNEL_FN int64_t mostAtOnce() const { return globalPitch - bytes > 0xffffffff ? 1 : 4095; }
  TS_KERNEL_FN uint32_t globalGap(int64_t rows) const {
    return static_cast<uint32_t>(rows > 1 ? globalPitch - bytes : 0);
  }
  TS_KERNEL_FN uint32_t localGap() const {
    return static_cast<uint32_t>((localPitch - inBlocks(bytes)) / 32);
  }
};

template <typename T>
TS_KERNEL_FN void copyIn(const LocalTensor<T>& to, const GlobalTensor<T>& from,
                         const Strip& strip) {
  constexpr int64_t kSize = sizeof(T);
  const DataCopyPadExtParams<T> noPadding{false, 0, 0, T()};
  for (int64_t row = 0, rows = 0; row < strip.count; row += rows) {
    rows = lesser(strip.count - row, strip.mostAtOnce());
    const DataCopyExtParams params{static_cast<uint16_t>(rows), static_cast<uint32_t>(strip.bytes),
                                   strip.globalGap(rows), strip.localGap(), 0};
    DataCopyPad(to[row * strip.localPitch / kSize], from[row * strip.globalPitch / kSize], params,
                noPadding);
  }
}

template <typename T>
TS_KERNEL_FN void copyOut(const GlobalTensor<T>& to, const LocalTensor<T>& from,
                          const Strip& strip) {
  constexpr int64_t kSize = sizeof(T);
  for (int64_t row = 0, rows = 0; row < strip.count; row += rows) {
    rows = lesser(strip.count - row, strip.mostAtOnce());
    const DataCopyExtParams params{static_cast<uint16_t>(rows), static_cast<uint32_t>(strip.bytes),
                                   strip.localGap(), strip.globalGap(rows), 0};
    DataCopyPad(to[row * strip.globalPitch / kSize], from[row * strip.localPitch / kSize], params);
  }
}

/// Hands a filled tensor to the unit that uses it next.
template <typename Queue, typename T>
TS_KERNEL_FN LocalTensor<T> handOver(Queue& queue, const LocalTensor<T>& tensor) {
  queue.EnQue(tensor);
  return queue.template DeQue<T>();
}

}  // namespace tilescope
