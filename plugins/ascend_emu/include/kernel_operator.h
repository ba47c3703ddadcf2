// Tilescope's host implementation of a subset of Ascend C. docs/devices.md lists it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "ts_emu/machine.h"

#define __global__ __attribute__((visibility("default")))
#define __aicore__
#define __vector__
#define __gm__
#define __ubuf__
#define GM_ADDR uint8_t*
#define KERNEL_TASK_TYPE_DEFAULT(type)
#define TS_HERE ::ts_emu::Where where = ::ts_emu::Where::here()

namespace ts_emu {

__attribute__((visibility("hidden"))) inline Machine* core = nullptr;

template <Type kType>
struct Narrow {
  uint16_t bits;

  Narrow() = default;
  Narrow(float value) : bits(core->narrow(value, kType)) {}
  operator float() const { return core->widen(bits, kType); }
};

template <typename T>
constexpr Element kElement = {std::is_same_v<T, Narrow<Type::Half>>     ? Type::Half
                              : std::is_same_v<T, Narrow<Type::BFloat>> ? Type::BFloat
                              : std::is_same_v<T, float>                ? Type::Float
                              : std::is_same_v<T, int16_t>              ? Type::Int16
                              : std::is_same_v<T, int32_t>              ? Type::Int32
                              : std::is_same_v<T, uint32_t>             ? Type::UInt32
                              : std::is_same_v<T, int64_t>              ? Type::Int64
                                                                        : Type::Other,
                              sizeof(T)};

constexpr int eventOf(Unit from, Unit to) { return from * kUnits + to; }

}  // namespace ts_emu

extern "C" __global__ __attribute__((used)) inline void ts_emu_attach(ts_emu::Machine* machine) {
  ts_emu::core = machine;
}

using half = ts_emu::Narrow<ts_emu::Type::Half>;
using bfloat16_t = ts_emu::Narrow<ts_emu::Type::BFloat>;
using event_t = int32_t;

enum pipe_t {
  PIPE_S = ts_emu::kScalar,
  PIPE_V = ts_emu::kVector,
  PIPE_MTE2 = ts_emu::kIn,
  PIPE_MTE3 = ts_emu::kOut,
  PIPE_ALL = ts_emu::kUnits
};

namespace AscendC {

enum class TPosition { VECIN, VECOUT, VECCALC };
using QuePosition = TPosition;
using TEventID = int8_t;
enum class RoundMode { CAST_NONE, CAST_RINT };

enum class HardEvent {
  S_V = ts_emu::eventOf(ts_emu::kScalar, ts_emu::kVector),
  S_MTE2 = ts_emu::eventOf(ts_emu::kScalar, ts_emu::kIn),
  S_MTE3 = ts_emu::eventOf(ts_emu::kScalar, ts_emu::kOut),
  V_S = ts_emu::eventOf(ts_emu::kVector, ts_emu::kScalar),
  V_MTE2 = ts_emu::eventOf(ts_emu::kVector, ts_emu::kIn),
  V_MTE3 = ts_emu::eventOf(ts_emu::kVector, ts_emu::kOut),
  MTE2_S = ts_emu::eventOf(ts_emu::kIn, ts_emu::kScalar),
  MTE2_V = ts_emu::eventOf(ts_emu::kIn, ts_emu::kVector),
  MTE2_MTE3 = ts_emu::eventOf(ts_emu::kIn, ts_emu::kOut),
  MTE3_S = ts_emu::eventOf(ts_emu::kOut, ts_emu::kScalar),
  MTE3_V = ts_emu::eventOf(ts_emu::kOut, ts_emu::kVector),
  MTE3_MTE2 = ts_emu::eventOf(ts_emu::kOut, ts_emu::kIn),
};

inline int64_t GetBlockIdx() { return ts_emu::core->blockIndex(); }
inline int64_t GetBlockNum() { return ts_emu::core->blockCount(); }

template <typename T>
struct GlobalTensor {
  T* emuAddress = nullptr;

  void SetGlobalBuffer(T* address, uint64_t /*elements*/ = 0) { emuAddress = address; }
  GlobalTensor operator[](uint64_t offset) const {
    return {reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(emuAddress) + offset * sizeof(T))};
  }
  T GetValue(uint64_t index, TS_HERE) const {
    ts_emu::core->accessGlobal((*this)[index].emuAddress, sizeof(T), false, where);
    return emuAddress[index];
  }
  void SetValue(uint64_t index, T value, TS_HERE) const {
    ts_emu::core->accessGlobal((*this)[index].emuAddress, sizeof(T), true, where);
    emuAddress[index] = value;
  }
};

template <typename T>
struct LocalTensor {
  ts_emu::Local emuPlace;

  LocalTensor operator[](uint32_t offset) const {
    return {{emuPlace.buffer, emuPlace.lease, emuPlace.offset + offset * int64_t{sizeof(T)}}};
  }
  template <typename U>
  LocalTensor<U> ReinterpretCast() const {
    return {emuPlace};
  }
  T GetValue(uint32_t index, TS_HERE) const {
    T value;
    __builtin_memcpy(&value, ts_emu::core->access((*this)[index].emuPlace, sizeof(T), false, where),
                     sizeof(T));
    return value;
  }
  void SetValue(uint32_t index, T value, TS_HERE) const {
    __builtin_memcpy(ts_emu::core->access((*this)[index].emuPlace, sizeof(T), true, where), &value,
                     sizeof(T));
  }
  uint64_t GetPhyAddr(TS_HERE) const {
    return reinterpret_cast<uint64_t>(ts_emu::core->addressOf(emuPlace, where));
  }
};

template <TPosition kFrom, TPosition kTo, int32_t kDepth>
struct TQueBind {
  int emuQueue = -1;

  template <typename T>
  LocalTensor<T> AllocTensor(TS_HERE) {
    return {ts_emu::core->allocate(emuQueue, where)};
  }
  template <typename T>
  void EnQue(const LocalTensor<T>& tensor, TS_HERE) {
    ts_emu::core->enqueue(emuQueue, tensor.emuPlace, where);
  }
  template <typename T>
  LocalTensor<T> DeQue(TS_HERE) {
    return {ts_emu::core->dequeue(emuQueue, where)};
  }
  template <typename T>
  void FreeTensor(LocalTensor<T>& tensor, TS_HERE) {
    ts_emu::core->release(emuQueue, tensor.emuPlace, where);
  }
};

template <TPosition kPosition, int32_t kDepth>
struct TQue : TQueBind<kPosition, kPosition, kDepth> {};

template <TPosition kPosition = TPosition::VECCALC>
struct TBuf {
  int emuQueue = -1;

  template <typename T>
  LocalTensor<T> Get(TS_HERE) {
    return {ts_emu::core->allocate(emuQueue, where)};
  }
};

struct TPipe {
  template <TPosition kFrom, TPosition kTo, int32_t kDepth>
  void InitBuffer(TQueBind<kFrom, kTo, kDepth>& queue, uint8_t buffers, uint32_t bytes, TS_HERE) {
    using ts_emu::QueueKind;
    static_assert(kFrom != TPosition::VECCALC && kTo != TPosition::VECCALC,
                  "use a TBuf for VECCALC");
    const QueueKind kind = kFrom != kTo                ? QueueKind::Bound
                           : kFrom == TPosition::VECIN ? QueueKind::In
                                                       : QueueKind::Out;
    queue.emuQueue = ts_emu::core->makeQueue(kind, kDepth, buffers, bytes, where);
  }
  template <TPosition kPosition>
  void InitBuffer(TBuf<kPosition>& buffer, uint32_t bytes, TS_HERE) {
    buffer.emuQueue = ts_emu::core->makeQueue(ts_emu::QueueKind::Calc, 0, 1, bytes, where);
  }
  TEventID FetchEventID(HardEvent /*event*/) { return 0; }
};

struct DataCopyExtParams {
  uint16_t blockCount;
  uint32_t blockLen, srcStride, dstStride, rsv;
};

template <typename T>
struct DataCopyPadExtParams {
  bool isPad;
  uint8_t leftPadding, rightPadding;
  T paddingValue;
};

template <typename T>
void DataCopyPad(const LocalTensor<T>& to, const GlobalTensor<T>& from,
                 const DataCopyExtParams& rows, const DataCopyPadExtParams<T>& padding, TS_HERE) {
  ts_emu::core->copyIn(
      to.emuPlace, from.emuAddress, ts_emu::kElement<T>,
      {rows.blockCount, rows.blockLen, rows.srcStride, rows.dstStride},
      {padding.isPad, padding.leftPadding, padding.rightPadding, &padding.paddingValue}, where);
}

template <typename T>
void DataCopyPad(const GlobalTensor<T>& to, const LocalTensor<T>& from,
                 const DataCopyExtParams& rows, TS_HERE) {
  ts_emu::core->copyOut(to.emuAddress, from.emuPlace, ts_emu::kElement<T>,
                        {rows.blockCount, rows.blockLen, rows.srcStride, rows.dstStride}, where);
}

template <typename T>
void Duplicate(const LocalTensor<T>& to, const T& value, int32_t count, TS_HERE) {
  ts_emu::core->compute({ts_emu::Operation::Duplicate,
                         ts_emu::kElement<T>,
                         ts_emu::kElement<T>,
                         to.emuPlace,
                         {},
                         {},
                         count,
                         &value,
                         false},
                        where);
}

template <typename T>
void DataCopy(const LocalTensor<T>& to, const GlobalTensor<T>& from, uint32_t count, TS_HERE) {
  // A chip drops what does not fill a block of 32 B.
  DataCopyPad(to, from, {1, static_cast<uint32_t>(count * sizeof(T) / 32 * 32), 0, 0, 0}, {},
              where);
}

template <typename T>
void DataCopy(const GlobalTensor<T>& to, const LocalTensor<T>& from, uint32_t count, TS_HERE) {
  DataCopyPad(to, from, {1, static_cast<uint32_t>(count * sizeof(T) / 32 * 32), 0, 0, 0}, where);
}

template <typename T>
void emuMap(ts_emu::Operation operation, const LocalTensor<T>& to, const LocalTensor<T>& a,
            ts_emu::Local b, const T* scalar, int32_t count, ts_emu::Where where) {
  constexpr ts_emu::Element kType = ts_emu::kElement<T>;
  ts_emu::core->compute({operation, kType, kType, to.emuPlace, a.emuPlace, b, count, scalar, false},
                        where);
}

#define TS_OF_TWO_VECTORS(name)                                                         \
  template <typename T>                                                                 \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& a, const LocalTensor<T>& b, \
            int32_t count, TS_HERE) {                                                   \
    emuMap<T>(ts_emu::Operation::name, to, a, b.emuPlace, nullptr, count, where);       \
  }
#define TS_OF_VECTOR_AND_SCALAR(name)                                                     \
  template <typename T>                                                                   \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& a, const T& b, int32_t count, \
            TS_HERE) {                                                                    \
    emuMap<T>(ts_emu::Operation::name, to, a, {}, &b, count, where);                      \
  }
#define TS_OF_ONE_VECTOR(name)                                                           \
  template <typename T>                                                                  \
  void name(const LocalTensor<T>& to, const LocalTensor<T>& a, int32_t count, TS_HERE) { \
    emuMap<T>(ts_emu::Operation::name, to, a, {}, nullptr, count, where);                \
  }

TS_OF_TWO_VECTORS(Add)
TS_OF_TWO_VECTORS(Sub)
TS_OF_TWO_VECTORS(Mul)
TS_OF_TWO_VECTORS(Div)
TS_OF_TWO_VECTORS(Max)
TS_OF_TWO_VECTORS(Min)
TS_OF_VECTOR_AND_SCALAR(Adds)
TS_OF_VECTOR_AND_SCALAR(Muls)
TS_OF_ONE_VECTOR(Abs)
TS_OF_ONE_VECTOR(Exp)
TS_OF_ONE_VECTOR(Sqrt)

template <typename T, typename U>
void Cast(const LocalTensor<T>& to, const LocalTensor<U>& from, RoundMode mode, uint32_t count,
          TS_HERE) {
  ts_emu::core->compute({ts_emu::Operation::Cast,
                         ts_emu::kElement<T>,
                         ts_emu::kElement<U>,
                         to.emuPlace,
                         from.emuPlace,
                         {},
                         count,
                         nullptr,
                         mode == RoundMode::CAST_RINT},
                        where);
}

template <typename T>
void ReduceSum(const LocalTensor<T>& to, const LocalTensor<T>& from, const LocalTensor<T>& work,
               int32_t count, TS_HERE) {
  ts_emu::core->compute({ts_emu::Operation::ReduceSum, ts_emu::kElement<T>, ts_emu::kElement<T>,
                         to.emuPlace, from.emuPlace, work.emuPlace, count, nullptr, false},
                        where);
}

template <typename T>
void SetAtomicAdd(TS_HERE) {
  ts_emu::core->setAtomicAdd(ts_emu::kElement<T>, where);
}
inline void SetAtomicNone(TS_HERE) { ts_emu::core->setAtomicAdd({ts_emu::Type::Other, 0}, where); }

template <pipe_t kPipe>
void PipeBarrier() {
  ts_emu::core->barrier(static_cast<ts_emu::Unit>(kPipe));
}

template <HardEvent kEvent>
void SetFlag(int32_t id, TS_HERE) {
  using namespace ts_emu;
  core->setFlag(Unit(int(kEvent) / kUnits), Unit(int(kEvent) % kUnits), id, where);
}

template <HardEvent kEvent>
void WaitFlag(int32_t id, TS_HERE) {
  using namespace ts_emu;
  core->waitFlag(Unit(int(kEvent) / kUnits), Unit(int(kEvent) % kUnits), id, where);
}

}  // namespace AscendC
