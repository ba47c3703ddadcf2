// Reductions of a whole tensor, of each repeat, of each block, and of neighbours.
#pragma once

#include "ts_emu/masks.h"

namespace AscendC {

enum class ReduceOrder : uint8_t {
  ORDER_VALUE_INDEX,
  ORDER_INDEX_VALUE,
  ORDER_ONLY_VALUE,
  ORDER_ONLY_INDEX
};
enum class ReduceType : uint8_t { SUM, MAX, MIN };

template <typename T, bool kSetsMask = true>
void ReduceSum(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work,
               int32_t count, TS_HERE) {
  ts_emu::execute(ts_emu::Op::ReduceSum, {to.emuOperand(), from.emuOperand(), work.emuOperand()},
                  ts_emu::counted(count, kSetsMask), {}, where);
}
template <typename T>
void ReduceSum(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work,
               ts_emu::Mask mask, int32_t repeats, int32_t repeatStride, TS_HERE) {
  ts_emu::execute(ts_emu::Op::ReduceSum,
                  {to.emuOperand(), from.emuOperand(1, repeatStride), work.emuOperand()},
                  mask.lanes(repeats), {}, where);
}

/// With no type, it gives the register's bits.
template <typename T = int64_t>
T GetAccVal() {
  T sum;
  __builtin_memcpy(&sum, &ts_emu::core->registers.sum.bits, sizeof sum);
  return sum;
}
template <typename T>
T GetReduceRepeatSumSpr() {
  return GetAccVal<T>();
}

#define TS_REDUCE_TO_EXTREME(name)                                                             \
  template <typename T>                                                                        \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work,  \
            int32_t count, bool withIndex = false, TS_HERE) {                                  \
    ts_emu::execute(ts_emu::Op::name, {to.emuOperand(), from.emuOperand(), work.emuOperand()}, \
                    ts_emu::counted(count), {ts_emu::whole(withIndex)}, where);                \
  }                                                                                            \
  template <typename T>                                                                        \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work,  \
            ts_emu::Mask mask, int32_t repeats, int32_t repeatStride, bool withIndex = false,  \
            TS_HERE) {                                                                         \
    ts_emu::execute(ts_emu::Op::name,                                                          \
                    {to.emuOperand(), from.emuOperand(1, repeatStride), work.emuOperand()},    \
                    mask.lanes(repeats), {ts_emu::whole(withIndex)}, where);                   \
  }
TS_REDUCE_TO_EXTREME(ReduceMax)
TS_REDUCE_TO_EXTREME(ReduceMin)
#undef TS_REDUCE_TO_EXTREME

// The calls differ in the order of their mask and their repeats.
#define TS_MASK_FIRST ts_emu::Mask mask, int32_t repeats
#define TS_REPEATS_FIRST int32_t repeats, ts_emu::Mask mask
#define TS_PARTIAL_REDUCTION(name, op, lanes_, ...)                                               \
  template <__VA_ARGS__, bool kSetsMask = true>                                                   \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& from, lanes_, int32_t targetStride,   \
            int32_t blockStride, int32_t repeatStride,                                            \
            ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX, TS_HERE) {                        \
    ts_emu::execute(op,                                                                           \
                    {to.emuOperand(1, targetStride), from.emuOperand(blockStride, repeatStride)}, \
                    mask.lanes(repeats, kSetsMask), {ts_emu::number(order)}, where);              \
  }
#define TS_OF_KIND(first) static_cast<ts_emu::Op>(int(ts_emu::Op::first) + int(kKind))
TS_PARTIAL_REDUCTION(WholeReduceSum, ts_emu::Op::WholeReduceSum, TS_MASK_FIRST, typename T)
TS_PARTIAL_REDUCTION(WholeReduceMax, ts_emu::Op::WholeReduceMax, TS_MASK_FIRST, typename T)
TS_PARTIAL_REDUCTION(WholeReduceMin, ts_emu::Op::WholeReduceMin, TS_MASK_FIRST, typename T)
TS_PARTIAL_REDUCTION(BlockReduceSum, ts_emu::Op::BlockReduceSum, TS_REPEATS_FIRST, typename T)
TS_PARTIAL_REDUCTION(BlockReduceMax, ts_emu::Op::BlockReduceMax, TS_REPEATS_FIRST, typename T)
TS_PARTIAL_REDUCTION(BlockReduceMin, ts_emu::Op::BlockReduceMin, TS_REPEATS_FIRST, typename T)
TS_PARTIAL_REDUCTION(PairReduceSum, ts_emu::Op::PairReduceSum, TS_REPEATS_FIRST, typename T)
TS_PARTIAL_REDUCTION(ReduceRepeat, TS_OF_KIND(WholeReduceSum), TS_MASK_FIRST, ReduceType kKind,
                     typename T, typename U = T)
TS_PARTIAL_REDUCTION(ReduceDataBlock, TS_OF_KIND(BlockReduceSum), TS_MASK_FIRST, ReduceType kKind,
                     typename T, typename U = T)
TS_PARTIAL_REDUCTION(ReducePairElem, ts_emu::Op::PairReduceSum, TS_MASK_FIRST, ReduceType kKind,
                     typename T, typename U = std::enable_if_t<kKind == ReduceType::SUM, T>)
#undef TS_OF_KIND
#undef TS_PARTIAL_REDUCTION
#undef TS_REPEATS_FIRST
#undef TS_MASK_FIRST

template <typename T, bool kSetsMask = true>
void RepeatReduceSum(const LocalTensor<T>& to, const LocalTensor<T>& from, int32_t repeats,
                     int32_t mask, int32_t /*unused*/, int32_t blockStride, int32_t targetStride,
                     int32_t repeatStride, TS_HERE) {
  WholeReduceSum<T, kSetsMask>(to, from, mask, repeats, targetStride, blockStride, repeatStride, {},
                               where);
}

}  // namespace AscendC
