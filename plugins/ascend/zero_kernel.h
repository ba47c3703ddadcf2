#pragma once

namespace tilescope::ascend {

/// Zeroes the bytes from `begin` up to `end`, each block a share of them. aclrtMemsetAsync would
/// not do: on most chips it is a copy from the host, which costs more than a short kernel does.
inline constexpr const char* kZeroEntry = "tilescope_zero";
inline constexpr int kZeroChunkBytes = 32 << 10;
inline constexpr const char* kZeroSource = R"(
#include "kernel_operator.h"

#if TS_CANN_MAJOR >= 9
extern "C" __global__ __vector__ void tilescope_zero(GM_ADDR begin, GM_ADDR end) {
#else
extern "C" __global__ __aicore__ void tilescope_zero(GM_ADDR begin, GM_ADDR end) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
#endif
  using namespace AscendC;
  constexpr int64_t kChunk = 32 << 10;
  const int64_t bytes = end - begin;
  TPipe pipe;
  TQue<TPosition::VECOUT, 1> queue;
  pipe.InitBuffer(queue, 1, kChunk);
  LocalTensor<uint8_t> zeros = queue.AllocTensor<uint8_t>();
  Duplicate(zeros.ReinterpretCast<int32_t>(), 0, (bytes < kChunk ? bytes + 3 : kChunk) / 4);
  queue.EnQue(zeros);
  zeros = queue.DeQue<uint8_t>();
  GlobalTensor<uint8_t> target;
  target.SetGlobalBuffer(begin);
  for (int64_t at = GetBlockIdx() * kChunk; at < bytes; at += GetBlockNum() * kChunk) {
    const uint32_t length = static_cast<uint32_t>(bytes - at < kChunk ? bytes - at : kChunk);
    DataCopyPad(target[at], zeros, DataCopyExtParams{1, length, 0, 0, 0});
  }
  queue.FreeTensor(zeros);
}
)";

}  // namespace tilescope::ascend
