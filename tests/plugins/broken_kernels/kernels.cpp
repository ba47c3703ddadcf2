// Kernels that each do one thing wrong. The line that must be blamed ends with the entry's name.

#include "kernel_operator.h"
#include "simt_api/device_atomic_functions.h"
#include "simt_api/device_sync_functions.h"

using namespace AscendC;

namespace {

constexpr DataCopyExtParams kRow{1, 64, 0, 0, 0};
constexpr DataCopyPadExtParams<float> kNoPadding{false, 0, 0, 0};

/// A sound start: sixteen floats on their way from `x` to `y`.
struct Start {
  Start(GM_ADDR from, GM_ADDR to) {
    x.SetGlobalBuffer(reinterpret_cast<float*>(from));
    y.SetGlobalBuffer(reinterpret_cast<float*>(to));
    pipe.InitBuffer(input, 1, 128);
    pipe.InitBuffer(output, 1, 128);
    pipe.InitBuffer(spare, 128);
    in = input.AllocTensor<float>();  // never_freed
    out = output.AllocTensor<float>();
  }

  void load() {
    DataCopyPad(in, x, kRow, kNoPadding);
    input.EnQue(in);
    in = input.DeQue<float>();
  }

  void store() {
    output.EnQue(out);
    out = output.DeQue<float>();
    DataCopyPad(y, out, kRow);  // cores_overlap
    finish();
  }

  void finish() {
    input.FreeTensor(in);
    output.FreeTensor(out);
  }

  GlobalTensor<float> x, y;
  TPipe pipe;
  TQue<TPosition::VECIN, 1> input;
  TQue<TPosition::VECOUT, 1> output;
  TBuf<TPosition::VECCALC> spare, more;
  LocalTensor<float> in, out;
};

void addWide(int64_t* sum) {
  asc_atomic_add(sum, int64_t{1});  // simt_wide_atomic
}

void reverse(float* values, float* results) {
  values[threadIdx.x] = static_cast<float>(threadIdx.x);
  asc_syncthreads();
  results[threadIdx.x] = values[blockDim.x - 1 - threadIdx.x];
}

template <typename T>
T* pointerTo(const LocalTensor<float>& tensor) {
  return reinterpret_cast<T*>(tensor.GetPhyAddr());  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

#define KERNEL(name)                                                          \
  static void name##_body(Start& s);                                          \
  extern "C" __global__ void name(GM_ADDR x, GM_ADDR y, GM_ADDR /*tiling*/) { \
    Start start(x, y);                                                        \
    name##_body(start);                                                       \
  }                                                                           \
  static void name##_body([[maybe_unused]] Start& s)

KERNEL(cores_overlap) {
  s.load();
  Muls(s.out, s.in, 2.0F, 16);
  s.store();
}

KERNEL(reads_padding) {
  DataCopyPad(s.in, s.x, {1, 36, 0, 0, 0}, kNoPadding);
  s.input.EnQue(s.in);
  Add(s.out, s.input.DeQue<float>(), s.spare.Get<float>(), 8);
  Muls(s.out[8], s.in[8], 1.0F, 8);
  s.store();
}

KERNEL(threads_meet) {
  asc_vf_call<reverse>(dim3(16), pointerTo<float>(s.spare.Get<float>()), pointerTo<float>(s.out));
  s.store();
}

KERNEL(ub_overflow) {
  s.pipe.InitBuffer(s.more, 184 << 10);  // ub_overflow
}
KERNEL(simt_undeclared_ub) {
  s.pipe.InitBuffer(s.more, 4096);
  asc_vf_call<addWide>(dim3(1), nullptr);  // simt_undeclared_ub
}
KERNEL(misaligned_operand) {
  Duplicate(s.out[1], 0.0F, 4);  // misaligned_operand
}
KERNEL(misaligned_sum) {
  s.pipe.InitBuffer(s.more, 1024);
  const LocalTensor<float> values = s.more.Get<float>();
  ReduceSum(s.out[1], values, values[128], 65);  // misaligned_sum
  s.finish();
}
KERNEL(misaligned_copy) {
  DataCopyPad(s.in[4], s.x, kRow, kNoPadding);  // misaligned_copy
}
KERNEL(past_ub_buffer) {
  DataCopyPad(s.in[24], s.x, kRow, kNoPadding);  // past_ub_buffer
}
KERNEL(past_input) {
  DataCopyPad(s.in, s.x[1], kRow, kNoPadding);  // past_input
}
KERNEL(past_output) {
  DataCopyPad(s.y, s.out, {2, 32, 0, 4, 0});  // past_output
}
KERNEL(duplicates_bytes) {
  Duplicate(s.out.ReinterpretCast<uint8_t>(), uint8_t{1}, 32);  // duplicates_bytes
}
KERNEL(wide_atomic) {
  SetAtomicAdd<int64_t>();  // wide_atomic
}
KERNEL(simt_wide_atomic) { asc_vf_call<addWide>(dim3(32), pointerTo<int64_t>(s.out)); }
KERNEL(empty_vector_call) {
  Duplicate(s.out, 0.0F, 0);  // empty_vector_call
}
KERNEL(too_many_rows) {
  DataCopyPad(s.in, s.x, {4096, 4, 0, 0, 0}, kNoPadding);  // too_many_rows
}
KERNEL(allocates_twice) {
  s.input.AllocTensor<float>();  // allocates_twice
}
KERNEL(empty_queue) {
  s.input.DeQue<float>();  // empty_queue
}
KERNEL(uses_freed) {
  s.finish();
  Duplicate(s.out, 0.0F, 8);  // uses_freed
}
KERNEL(never_freed) { s.output.FreeTensor(s.out); }
KERNEL(skips_queue) {
  DataCopyPad(s.in, s.x, kRow, kNoPadding);
  Muls(s.out, s.in, 2.0F, 16);  // skips_queue
}
KERNEL(scalar_reads_early) {
  s.load();
  s.in.GetValue(0);  // scalar_reads_early
}
KERNEL(no_barrier) {
  Duplicate(s.out, 1.0F, 16);
  Muls(s.out, s.out, 2.0F, 16);  // no_barrier
}
KERNEL(overwrites_early) {
  s.in.GetValue(0);
  DataCopyPad(s.in, s.x, kRow, kNoPadding);  // overwrites_early
}
KERNEL(waits_for_nothing) {
  WaitFlag<HardEvent::V_S>(0);  // waits_for_nothing
}
KERNEL(leaves_flag) {
  SetFlag<HardEvent::V_S>(0);  // leaves_flag
  s.finish();
}
KERNEL(shares_cache_line) {
  s.y.SetValue(GetBlockIdx(), 1.0F);  // shares_cache_line
  s.finish();
}
KERNEL(calculates) {
  const LocalTensor<float> other = s.spare.Get<float>();
  int results = 0;
  const auto keep = [&] {
    PipeBarrier<PIPE_ALL>();
    s.y.SetValue(results++, s.out.GetValue(15));
    PipeBarrier<PIPE_ALL>();
  };
  DataCopy(s.in, s.x, 16);
  Duplicate(other, -2.0F, 16);
  PipeBarrier<PIPE_ALL>();
  Sub(s.out, s.in, other, 16), keep();
  Mul(s.out, s.in, other, 16), keep();
  Div(s.out, s.in, other, 16), keep();
  Max(s.out, s.in, other, 16), keep();
  Min(s.out, s.in, other, 16), keep();
  Adds(s.out, s.in, 0.5F, 16), keep();
  Abs(s.out, other, 16), keep();
  Exp(s.out, other, 16), keep();
  Sqrt(s.out, s.in, 16), keep();
  s.finish();
}
KERNEL(crashes) { __builtin_trap(); }
KERNEL(hangs) {
  for (volatile bool forever = true; forever;) continue;
}
