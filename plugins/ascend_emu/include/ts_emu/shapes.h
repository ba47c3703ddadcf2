// High-level calls on matrices: broadcasts, and reductions along an axis.
#pragma once

#include "ts_emu/maths.h"

namespace ts_emu {

template <typename T>
void reduceAxis(Op op, const AscendC::LocalTensor<T>& to, const AscendC::LocalTensor<T>& from,
                const Temporary& space, int64_t rows, int64_t columns, int64_t pitch,
                bool reducesColumns, Where where) {
  execute(op, {to.emuOperand(), space.emuOperand(), from.emuOperand()}, {},
          {whole(rows), whole(columns), whole(pitch), whole(reducesColumns)}, where);
}

}  // namespace ts_emu

namespace AscendC {

#define TS_BROADCAST(name)                                                                  \
  template <typename T, int32_t kRank, int32_t kAxis, bool kReusesSource = false>           \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& from, const uint32_t toShape[], \
            const uint32_t fromShape[], const ts_emu::Temporary& space = {}, TS_HERE) {     \
    using ts_emu::whole;                                                                    \
    if (kRank > 2) ts_emu::core->refuse(#name " of more than two axes", where);             \
    ts_emu::execute(ts_emu::Op::Broadcast,                                                  \
                    {to.emuOperand(), space.emuOperand(), from.emuOperand()}, {},           \
                    {whole(kRank == 1 ? 1 : toShape[0]), whole(toShape[kRank - 1]),         \
                     whole(kRank == 1 ? 1 : fromShape[0]), whole(fromShape[kRank - 1])},    \
                    where);                                                                 \
  }
TS_BROADCAST(Broadcast)
TS_BROADCAST(BroadCast)
#undef TS_BROADCAST

/// `outter` rows lie `inner` elements apart, and the first `n` of each count.
struct SumParams {
  uint32_t outter = 1, inner, n;
};
struct MeanParams {
  uint32_t outter = 1, inner, n;
};

#define TS_OF_ROWS(name, ...)                                                                     \
  template <__VA_ARGS__>                                                                          \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& from, const ts_emu::Temporary& space, \
            const name##Params& rows, TS_HERE) {                                                  \
    ts_emu::reduceAxis(ts_emu::Op::Axis##name, to, from, space, rows.outter, rows.n, rows.inner,  \
                       false, where);                                                             \
  }                                                                                               \
  template <__VA_ARGS__>                                                                          \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& from, const name##Params& rows,       \
            TS_HERE) {                                                                            \
    name(to, from, ts_emu::Temporary(), rows, where);                                             \
  }
TS_OF_ROWS(Sum, typename T, int32_t kAxis = -1, bool kReusesSource = false)
TS_OF_ROWS(Mean, typename T, typename Accumulator = T, bool kReusesSource = false)
#undef TS_OF_ROWS

namespace Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace Pattern::Reduce

#define TS_BY_PATTERN(name)                                                                       \
  template <typename T, typename Axes, bool kReusesSource = false>                                \
  void Reduce##name(const LocalTensor<T>& to, const LocalTensor<T>& from,                         \
                    const ts_emu::Temporary& space, const uint32_t shape[], bool isPadded,        \
                    TS_HERE) {                                                                    \
    constexpr uint32_t kPerBlock = ONE_BLK_SIZE / sizeof(T);                                      \
    const uint32_t pitch = isPadded ? AlignUp(shape[1], kPerBlock) : shape[1];                    \
    ts_emu::reduceAxis(ts_emu::Op::Axis##name, to, from, space, shape[0], shape[1], pitch,        \
                       std::is_same_v<Axes, Pattern::Reduce::RA>, where);                         \
  }                                                                                               \
  template <typename T, typename Axes, bool kReusesSource = false>                                \
  void Reduce##name(const LocalTensor<T>& to, const LocalTensor<T>& from, const uint32_t shape[], \
                    bool isPadded, TS_HERE) {                                                     \
    Reduce##name<T, Axes>(to, from, ts_emu::Temporary(), shape, isPadded, where);                 \
  }
TS_BY_PATTERN(Sum)
TS_BY_PATTERN(Mean)
TS_BY_PATTERN(Max)
TS_BY_PATTERN(Min)
TS_BY_PATTERN(Prod)
TS_BY_PATTERN(Any)
TS_BY_PATTERN(All)
#undef TS_BY_PATTERN

}  // namespace AscendC
