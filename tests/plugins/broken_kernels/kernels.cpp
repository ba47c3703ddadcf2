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
    input.FreeTensor(in);  // frees_twice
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
  s.pipe.InitBuffer(s.more, 192 << 10);  // ub_overflow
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
  DataCopyPad(s.in, s.x[9], kRow, kNoPadding);  // past_input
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
KERNEL(simt_empty_vector_call) {
  Duplicate(s.out, 0.0F, 0);  // simt_empty_vector_call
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
KERNEL(frees_twice) {
  s.finish();
  s.finish();
}
KERNEL(frees_elsewhere) {
  s.input.FreeTensor(s.out);  // frees_elsewhere
}
KERNEL(many_repeats) {
  Duplicate(s.out, 0.0F, 8, 256, 1, 0);  // many_repeats
}
KERNEL(casts_by_no_mode) {
  Cast(s.out, s.in.ReinterpretCast<half>(), RoundMode::CAST_RINT, 8);  // casts_by_no_mode
}
KERNEL(casts_to_bytes) {
  Cast(s.out.ReinterpretCast<int8_t>(), s.in, RoundMode::CAST_RINT, 8);  // casts_to_bytes
}
KERNEL(compares_a_part) {
  const auto bits = s.spare.Get<uint8_t>();
  CompareScalar(bits, s.in, 0, CMPMODE::LT, 16);
  Select(s.out, bits, s.in, 0, SELMODE::VSEL_TENSOR_SCALAR_MODE, 16);  // compares_a_part
}
KERNEL(selects_in_full_ub) {
  s.pipe.InitBuffer(s.more, 190 << 10);
  const auto bits = s.spare.Get<uint8_t>();
  Select(s.out, bits, s.in, 0, SELMODE::VSEL_TENSOR_SCALAR_MODE, 16);  // selects_in_full_ub
}
KERNEL(has_no_stack) {
  s.pipe.InitBuffer(s.more, (192 << 10) - 384);
  Sin(s.out, s.in, 16);  // has_no_stack
}
KERNEL(reads_back_early) {
  DataCopy(s.y, s.out, 16);
  DataCopy(s.in, s.y[8], 8);  // reads_back_early
}
KERNEL(loads_twice) {
  DataCopy(s.in, s.x, 16);
  DataCopy(s.in[8], s.x, 8);  // loads_twice
}
KERNEL(one_core_waits) {
  if (GetBlockIdx() == 0) SyncAll();  // one_core_waits
}
KERNEL(last_core_waits) {
  if (GetBlockIdx() == 1) SyncAll();  // last_core_waits
}
KERNEL(traps) {
  assert(GetBlockIdx() == 0, "core %d of %.1f%%\n", GetBlockIdx(), 2.0F);  // traps
}
KERNEL(strays) { s.y.GetPhyAddr()[16] = 0; }
KERNEL(reads_past_input) {
  DataCopy(s.in, s.x[8], 16);  // reads_past_input
  s.finish();
}
KERNEL(reads_past_buffer) {
  Abs(s.out, s.in[24], 16);  // reads_past_buffer
  s.finish();
}
KERNEL(reads_other_core) {
  if (GetBlockIdx() == 0) DataCopy(s.y, s.out, 8);
  if (GetBlockIdx() == 1) DataCopy(s.in, s.y, 8);  // reads_other_core
  s.finish();
}
// Each core passes a number on through global memory, in turn.
KERNEL(cores_meet) {
  for (int64_t turn = 2 * GetBlockNum() - 1; turn >= 0; --turn) {
    if (turn % GetBlockNum() == GetBlockIdx())
      s.y.SetValue(0, turn == 2 * GetBlockNum() - 1 ? 1 : 10 * s.y.GetValue(0) + block_idx);
    SyncAll();
  }
  if (GetBlockIdx() < 2) SyncAll(GlobalTensor<int32_t>(), LocalTensor<int32_t>(), 2);
  if (GetBlockIdx() == 0) DumpTensor(s.x, 7, 3);
  s.finish();
}
// Legal, even where the compiler inserts nothing.
KERNEL(needs_no_flags) {
  s.load();
  ReduceSum(s.out, s.in, s.in, 16);
  s.y.SetValue(0, s.out.GetValue(0));
  WholeReduceSum(s.out[1], s.in, 8, 1, 1, 1, 8);
  WholeReduceSum(s.out[2], s.in, 8, 1, 1, 1, 8);
  SetFlag<HardEvent::V_S>(0);
  WaitFlag<HardEvent::V_S>(0);
  DataCopy(s.y[8], s.out, 8);
  DataCopy(s.spare.Get<float>(), s.x, 16);
  Abs(s.out, s.in, 0);
  s.finish();
}
KERNEL(crashes) { __builtin_trap(); }
KERNEL(hangs) {
  for (volatile bool forever = true; forever;) continue;
}
