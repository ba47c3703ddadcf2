#include "bench.h"

namespace {

constexpr half kOne = 1;
const bfloat16_t kNearly = 1.005F;

int addressOf(const LocalTensor<float>& tensor) {
  return static_cast<int>(tensor.GetPhyAddr() -
                          LocalTensor<float>(TPosition::VECCALC, 0, 1).GetPhyAddr());
}

}  // namespace

KERNEL(small_names) {
  static_assert(__CCE_AICORE__ == 220 && g_coreType == AIV && AlignUp(33, 32) == 64);
  static_assert(DivCeil(7, 2) + ConstCeil(7, 2) + Ceil(7, 2) == 12 && CeilDivision(7, 0) == 0);
  static_assert(IsSameType<Conditional<true, half, int>::type, float16_t>::value);
  static_assert(Std::is_floating_point_v<half> && Std::max(1, 2.5) == 2.5 && abs(-3) == 3);
  static_assert(ts_emu::NarrowFloat<10>(2051.0F) == 2052 &&
                ts_emu::NarrowFloat<10>(6e-8F).bits == 1);
  static_assert(ts_emu::NarrowFloat<10>(65520).bits == 0x7c00 && bfloat16_t(-257).bits == 0xc380);
  half two = kOne;
  two += kOne;
  assert(two == 2 && ToFloat(kNearly) == 1.0078125F && Cast(ToBfloat16(3)) == 3 && sqrt(9.0F) == 3);
  assert((ScalarCast<float, int32_t, RoundMode::CAST_CEIL>(1.25F) == 2));
  assert((Cast<float, half, RoundMode::CAST_ODD>(2048.5F) == 2050));
  assert(ScalarCountLeadingZero(1) == 63 && ScalarGetSFFValue<0>(7) == 3 &&
         ScalarGetSFFValue<1>(0) == -1);
  assert(ScalarGetCountOfValue<0>(7) == 61 && Std::get<1>(Std::make_tuple(1, 2)) == 2);
  assert(block_idx == GetBlockIdx() && get_block_num() == 1 &&
         GetSubBlockIdx() + GetTaskRatio() == 1);
  if ASCEND_IS_AIC
    Trap();
  ASSERT(this is not compiled);
}

KERNEL(tensors) {
  auto values = b.counting(20);
  assert(values[4].GetSize() == 16 && values.ReinterpretCast<half>().GetSize() == 40);
  values.SetSize(3);
  values(5) = 50;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const float* fifth = reinterpret_cast<float*>(values.GetPhyAddr(5));
  assert(values.GetSize() == 3 && *fifth == 50);
  const uint32_t extents[] = {4, 5};
  values.SetShapeInfo({2, extents});
  assert(values.GetShapeInfo().originalShape[1] == 5);
  b.x.SetGlobalBuffer(b.x.GetPhyAddr(2), 1);
  assert(b.x.GetSize() == 1 && b.x[3](4) == 9);

  LocalMemAllocator<Hardware::UB> allocator;
  allocator.Alloc<half, 3>();
  assert(addressOf(allocator.Alloc<TPosition::VECIN, float>(2)) == 6 &&
         allocator.GetCurAddr() == 14);
}

KERNEL(layout_of_buffers) {
  GetTPipePtr()->Reset();
  TBuf<> first;
  TBuf<> second;
  TBufPool<TPosition::VECCALC> pool;
  TBufPool<TPosition::VECCALC> sharer;
  b.pipe.InitBuffer(first, 33);
  b.pipe.InitBufPool(pool, 128);
  b.pipe.InitBufPool(sharer, 64, pool);
  pool.InitBuffer(first, 32);
  pool.InitBuffer(second, 32);
  assert(addressOf(second.Get<float>()) == 96);
  pool.Reset();
  pool.InitBuffer(second, 32);
  sharer.InitBuffer(first, 32);
  assert(addressOf(first.Get<float>()) == 64 && addressOf(second.AllocTensor<float>()) == 64);
  LocalTensor<float> stack;
  PopStackBuffer<float, TPosition::LCM>(stack);
  assert(addressOf(stack) == 192 && stack.GetSize() > TMP_UB_OFFSET / 4);
  b.pipe.InitBuffer(first, TOTAL_UB_SIZE - 192);
  Duplicate(first.Get<float>(), 0, (TOTAL_UB_SIZE - 192) / 4);
}

KERNEL(queues_and_events) {
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 2> queue;
  b.pipe.InitBuffer(queue, 2, 33);
  const auto first = queue.AllocTensor<float>();
  DataCopy(first, b.x, 8);
  queue.EnQue<TPosition::GM, TPosition::VECIN>(first[8]);
  assert(first.GetSize() == 16 && queue.HasTensorInQue() && queue.VacantInQue() &&
         queue.HasIdleBuffer());
  assert(b.pipe.FetchEventID(HardEvent::MTE2_V) == 1 &&
         b.pipe.AllocEventID<HardEvent::MTE2_V>() == 1);
  const auto loaded = queue.DeQue<TPosition::GM, TPosition::VECIN, float>();
  Adds(loaded, loaded, 1, 8);
  TQueSync<PIPE_V, PIPE_MTE3> sync;
  sync.SetFlag(0);
  sync.WaitFlag(0);
  DataCopy(b.y, loaded, 8);
  queue.FreeTensor(loaded);
  b.pipe.ReleaseEventID<HardEvent::MTE2_V>(1);
  assert(b.pipe.FetchEventID<HardEvent::MTE3_MTE2>() == 1);
  queue.FreeAllEvent();
  assert(b.pipe.FetchEventID<HardEvent::MTE3_MTE2>() == 0);

  const auto second = queue.AllocTensor<float>();
  const auto again = queue.AllocTensor<float>();
  assert(addressOf(second) == addressOf(first) + 64 && again(7) == 8);
  set_flag(PIPE_V, PIPE_S, EVENT_ID7);
  wait_flag(PIPE_V, PIPE_S, EVENT_ID7);
  pipe_barrier(PIPE_ALL);
  queue.FreeTensor(second);
  queue.FreeTensor(again);
}

KERNEL(workspaces_and_lists) {
  auto* start = reinterpret_cast<uint8_t*>(b.y.GetPhyAddr());
  SetSysWorkspace(start);
  SetSysWorkspace(nullptr);
  assert(GetSysWorkSpacePtr() == start && GetUserWorkspace(nullptr) - start == 16 << 20);
  uint64_t words[] = {56,
                      uint64_t{2} << 32 | 2,
                      3,
                      4,
                      uint64_t{1} << 32 | 2,
                      5,
                      6,
                      0,
                      reinterpret_cast<uint64_t>(start)};
  const ListTensorDesc list(words);
  uint64_t shape[2];
  TensorDesc<uint8_t> tensor;
  tensor.SetShapeAddr(shape);
  list.GetDesc(tensor, 1);
  assert(list.GetSize() == 2 && tensor.GetDim() == 2 && tensor.GetShape(1) == 6 &&
         tensor.GetIndex() == 1);
  assert(tensor.GetDataPtr() == start && list.GetDataPtr<float>(0) == nullptr);
}
