// TPipe, and the queues, buffers and pools that it lays out in a core's memories.
#pragma once

#include "ts_emu/flags.h"
#include "ts_emu/tensors.h"

namespace ts_emu {

/// Where the buffers of a queue between two positions lie.
constexpr Space spaceOf(AscendC::TPosition from, AscendC::TPosition to) {
  return spaceOf(spaceOf(to) != Space::Ub ? to : from);
}

constexpr Handover handoverOf(AscendC::TPosition from, AscendC::TPosition to) {
  using AscendC::TPosition;
  const Space space = spaceOf(from, to);
  if (space == Space::L1) return {kIn, kMte1};
  if (space == Space::L0C) return {kCube, kFixpipe};
  if (space != Space::Ub) return {kMte1, kCube};
  return {from == TPosition::GM || from == TPosition::VECIN ? kIn : kVector,
          to == TPosition::GM || to == TPosition::VECOUT ? kOut : kVector};
}

}  // namespace ts_emu

namespace AscendC {

template <TPosition kFrom, TPosition kTo, int32_t kDepth, auto kMask = 0>
class TQueBind {
 public:
  template <typename T>
  LocalTensor<T> AllocTensor(TS_HERE) {
    return LocalTensor<T>(ts_emu::core->allocate(emuQueue, where));
  }
  template <typename T>
  void AllocTensor(LocalTensor<T>& tensor, TS_HERE) {
    tensor = AllocTensor<T>(where);
  }

  template <TPosition kSource, TPosition kTarget, typename T>
  bool EnQue(const LocalTensor<T>& tensor, TS_HERE) {
    ts_emu::core->enqueue(emuQueue, tensor.emuPlace, ts_emu::handoverOf(kSource, kTarget), where);
    return true;
  }
  template <typename T>
  bool EnQue(const LocalTensor<T>& tensor, TS_HERE) {
    return EnQue<kFrom, kTo>(tensor, where);
  }

  template <TPosition kSource, TPosition kTarget, typename T>
  LocalTensor<T> DeQue(TS_HERE) {
    return LocalTensor<T>(
        ts_emu::core->dequeue(emuQueue, ts_emu::handoverOf(kSource, kTarget), where));
  }
  template <typename T>
  LocalTensor<T> DeQue(TS_HERE) {
    return DeQue<kFrom, kTo, T>(where);
  }
  template <typename T>
  void DeQue(LocalTensor<T>& tensor, TS_HERE) {
    tensor = DeQue<T>(where);
  }

  template <typename T>
  void FreeTensor(const LocalTensor<T>& tensor, TS_HERE) {
    ts_emu::core->release(emuQueue, tensor.emuPlace, where);
  }
  void FreeAllEvent(TS_HERE) { ts_emu::core->awaitFreed(emuQueue, where); }

  int32_t GetTensorCountInQue(TS_HERE) { return ts_emu::core->stateOf(emuQueue, where).waiting; }
  bool HasTensorInQue(TS_HERE) { return GetTensorCountInQue(where) > 0; }
  bool VacantInQue(TS_HERE) { return GetTensorCountInQue(where) < kDepth; }
  bool HasIdleBuffer(TS_HERE) { return ts_emu::core->stateOf(emuQueue, where).idleBuffers > 0; }

  int emuQueue = -1;
};

template <TPosition kPosition, int32_t kDepth, auto kMask = 0>
class TQue : public TQueBind<kPosition == TPosition::VECIN     ? TPosition::GM
                             : kPosition == TPosition::VECCALC ? TPosition::VECIN
                                                               : kPosition,
                             kPosition == TPosition::VECOUT    ? TPosition::GM
                             : kPosition == TPosition::VECCALC ? TPosition::VECOUT
                                                               : kPosition,
                             kDepth, kMask> {};

template <TPosition kPosition = TPosition::LCM>
class TBuf {
 public:
  template <typename T>
  LocalTensor<T> Get() const {
    return LocalTensor<T>(emuPlace);
  }
  template <typename T>
  LocalTensor<T> Get(uint32_t count) const {
    return GetWithOffset<T>(count, 0);
  }
  template <typename T>
  LocalTensor<T> GetWithOffset(uint32_t count, uint32_t byteOffset) const {
    LocalTensor<T> tensor = Get<uint8_t>()[byteOffset].template ReinterpretCast<T>();
    tensor.SetSize(count);
    return tensor;
  }

  // These order nothing.
  template <typename T>
  LocalTensor<T> AllocTensor() const {
    return Get<T>();
  }
  template <typename T>
  void EnQue(const LocalTensor<T>& /*tensor*/) const {}
  template <typename T>
  LocalTensor<T> DeQue() const {
    return Get<T>();
  }
  template <typename T>
  void FreeTensor(const LocalTensor<T>& /*tensor*/) const {}

  ts_emu::Local emuPlace;
};

}  // namespace AscendC

namespace ts_emu {

/// A region of memory in which buffers are laid out, one after another.
class Pool {
 public:
  template <AscendC::TPosition kFrom, AscendC::TPosition kTo, int32_t kDepth, auto kMask>
  bool InitBuffer(AscendC::TQueBind<kFrom, kTo, kDepth, kMask>& queue, uint8_t buffers,
                  uint32_t bytes, TS_HERE) {
    queue.emuQueue = core->makeQueue(poolFor(spaceOf(kFrom, kTo)), handoverOf(kFrom, kTo), kDepth,
                                     buffers, bytes, where);
    return true;
  }
  template <AscendC::TPosition kPosition>
  bool InitBuffer(AscendC::TBuf<kPosition>& buffer, uint32_t bytes, TS_HERE) {
    buffer.emuPlace = core->makeBuffer(poolFor(spaceOf(kPosition)), bytes, where);
    return true;
  }
  bool InitBufPool(Pool& inner, uint32_t bytes, TS_HERE) {
    inner.pool_ = core->makePool(poolFor(inner.space_), bytes, -1, where);
    return true;
  }
  bool InitBufPool(Pool& inner, uint32_t bytes, const Pool& sharedWith, TS_HERE) {
    inner.pool_ = core->makePool(poolFor(inner.space_), bytes, sharedWith.pool_, where);
    return true;
  }
  void Reset() { core->resetPool(pool_); }

 protected:
  int pool_ = -1;
  Space space_ = Space::Ub;

 private:
  int poolFor(Space space) const {
    return pool_ == Machine::kMainPool ? Machine::mainPoolOf(space) : pool_;
  }
};

}  // namespace ts_emu

namespace AscendC {

template <TPosition kPosition, uint32_t kBuffers = 4>
class TBufPool : public ts_emu::Pool {
 public:
  TBufPool() { space_ = ts_emu::spaceOf(kPosition); }
};

class TPipe : public ts_emu::Pool {
 public:
  TPipe() { Init(); }
  ~TPipe() { Destroy(ts_emu::Where()); }

  void Init() {
    pool_ = ts_emu::Machine::kMainPool;
    ts_emu::core->registers.pipe = this;
    Reset();
  }
  void Destroy(TS_HERE) {
    Reset();
    PipeBarrier<PIPE_ALL>(where);
  }

  TEventID FetchEventID(HardEvent event, TS_HERE) { return findId(event, false, where); }
  template <HardEvent kEvent>
  TEventID FetchEventID(TS_HERE) {
    return findId(kEvent, false, where);
  }
  template <HardEvent kEvent>
  TEventID AllocEventID(TS_HERE) {
    return findId(kEvent, true, where);
  }
  template <HardEvent kEvent>
  void ReleaseEventID(int32_t id, TS_HERE) {
    ts_emu::core->releaseEventId(ts_emu::senderOf(kEvent), ts_emu::receiverOf(kEvent), id, where);
  }

 private:
  static TEventID findId(HardEvent event, bool takes, ts_emu::Where where) {
    return static_cast<TEventID>(ts_emu::core->findEventId(
        ts_emu::senderOf(event), ts_emu::receiverOf(event), takes, where));
  }
};

template <typename T, TPosition kPosition>
bool PopStackBuffer(LocalTensor<T>& tensor, TS_HERE) {
  if (ts_emu::spaceOf(kPosition) != ts_emu::Space::Ub)
    ts_emu::core->refuse("a stack buffer outside UB", where);
  tensor = LocalTensor<T>(ts_emu::core->stackBuffer());
  return true;
}

}  // namespace AscendC

inline AscendC::TPipe* GetTPipePtr() {
  return static_cast<AscendC::TPipe*>(ts_emu::core->registers.pipe);
}
