// Flags and barriers, which order the units of one core.
#pragma once

#include "ts_emu/types.h"

enum pipe_t : uint8_t {
  PIPE_S = ts_emu::kScalar,
  PIPE_V = ts_emu::kVector,
  PIPE_MTE2 = ts_emu::kIn,
  PIPE_MTE3 = ts_emu::kOut,
  PIPE_MTE1 = ts_emu::kMte1,
  PIPE_M = ts_emu::kCube,
  PIPE_FIX = ts_emu::kFixpipe,
  PIPE_ALL = ts_emu::kPipes
};

enum event_t : int32_t {
  EVENT_ID0,
  EVENT_ID1,
  EVENT_ID2,
  EVENT_ID3,
  EVENT_ID4,
  EVENT_ID5,
  EVENT_ID6,
  EVENT_ID7
};

inline void set_flag(pipe_t from, pipe_t to, int32_t id, TS_HERE) {
  ts_emu::core->setFlag(static_cast<ts_emu::Pipe>(from), static_cast<ts_emu::Pipe>(to), id, where);
}
inline void wait_flag(pipe_t from, pipe_t to, int32_t id, TS_HERE) {
  ts_emu::core->waitFlag(static_cast<ts_emu::Pipe>(from), static_cast<ts_emu::Pipe>(to), id, where);
}
inline void pipe_barrier(pipe_t pipe, TS_HERE) {
  ts_emu::core->barrier(static_cast<ts_emu::Pipe>(pipe), where);
}

namespace AscendC {

using TEventID = int8_t;

#define TS_EVENT(from, to) from##_##to = (PIPE_##from * PIPE_ALL + PIPE_##to)
enum class HardEvent : uint8_t {
  TS_EVENT(S, V),
  TS_EVENT(S, MTE2),
  TS_EVENT(S, MTE3),
  TS_EVENT(V, S),
  TS_EVENT(V, V),
  TS_EVENT(V, MTE2),
  TS_EVENT(V, MTE3),
  TS_EVENT(MTE2, S),
  TS_EVENT(MTE2, V),
  TS_EVENT(MTE2, MTE3),
  TS_EVENT(MTE3, S),
  TS_EVENT(MTE3, V),
  TS_EVENT(MTE3, MTE2),
  TS_EVENT(MTE2, MTE1),
  TS_EVENT(MTE1, MTE2),
  TS_EVENT(MTE1, M),
  TS_EVENT(M, MTE1),
  TS_EVENT(M, FIX),
  TS_EVENT(FIX, M),
  TS_EVENT(MTE2, M),
  TS_EVENT(M, MTE2),
  TS_EVENT(MTE2, FIX),
  TS_EVENT(FIX, MTE2),
  TS_EVENT(MTE1, FIX),
  TS_EVENT(FIX, MTE1),
  TS_EVENT(MTE1, MTE3),
  TS_EVENT(MTE3, MTE1),
  TS_EVENT(FIX, MTE3),
  TS_EVENT(FIX, S),
  TS_EVENT(M, S),
  TS_EVENT(FIX, FIX),
};
#undef TS_EVENT

}  // namespace AscendC

namespace ts_emu {

constexpr Pipe senderOf(AscendC::HardEvent event) {
  return static_cast<Pipe>(static_cast<int>(event) / kPipes);
}
constexpr Pipe receiverOf(AscendC::HardEvent event) {
  return static_cast<Pipe>(static_cast<int>(event) % kPipes);
}

}  // namespace ts_emu

namespace AscendC {

template <HardEvent kEvent>
void SetFlag(int32_t id, TS_HERE) {
  ts_emu::core->setFlag(ts_emu::senderOf(kEvent), ts_emu::receiverOf(kEvent), id, where);
}

template <HardEvent kEvent>
void WaitFlag(int32_t id, TS_HERE) {
  ts_emu::core->waitFlag(ts_emu::senderOf(kEvent), ts_emu::receiverOf(kEvent), id, where);
}

template <pipe_t kPipe>
void PipeBarrier(TS_HERE) {
  pipe_barrier(kPipe, where);
}

template <pipe_t kFrom, pipe_t kTo>
struct TQueSync {
  void SetFlag(int32_t id, TS_HERE) { set_flag(kFrom, kTo, id, where); }
  void WaitFlag(int32_t id, TS_HERE) { wait_flag(kFrom, kTo, id, where); }
};

}  // namespace AscendC
