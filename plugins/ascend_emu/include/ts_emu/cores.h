// What the cores of a launch share: barriers, global memory and the workspace.
#pragma once

#include "ts_emu/tensors.h"

namespace ts_emu {
inline constexpr int64_t kSystemWorkspaceBytes = 16 << 20;
}

inline uint8_t* GetSysWorkSpacePtr() { return ts_emu::core->registers.systemWorkspace; }

namespace AscendC {

template <bool kVectorOnly = true>
void SyncAll(TS_HERE) {
  ts_emu::core->syncCores(GetBlockNum() * GetTaskRatio(), where);
}
/// A chip counts in `flags`. The emulator needs neither tensor.
template <bool kVectorOnly = true>
void SyncAll(const GlobalTensor<int32_t>& /*flags*/, const LocalTensor<int32_t>& /*work*/,
             int32_t cores = 0, TS_HERE) {
  ts_emu::core->syncCores(cores != 0 ? cores : GetBlockNum() * GetTaskRatio(), where);
}

template <typename T>
void InitOutput(const GlobalTensor<T>& to, uint64_t count, ts_emu::Scalar<T> value = T(), TS_HERE) {
  ts_emu::execute(ts_emu::Op::InitOutput, {to.emuOperand()}, {},
                  {ts_emu::number(count), ts_emu::number(value)}, where);
}
template <typename T>
void InitGlobalMemory(const GlobalTensor<T>& to, uint64_t count, ts_emu::Scalar<T> value, TS_HERE) {
  InitOutput(to, count, value, where);
}
template <typename T>
void Fill(const GlobalTensor<T>& to, uint64_t count, ts_emu::Scalar<T> value, TS_HERE) {
  InitOutput(to, count, value, where);
}

enum class CacheLine : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

/// The emulator's scalar unit writes through, so there is nothing to write back.
template <typename T, CacheLine kLines, DcciDst kKind = DcciDst::CACHELINE_OUT>
void DataCacheCleanAndInvalid(const GlobalTensor<T>& /*tensor*/) {}

inline void SetSysWorkspaceForce(uint8_t* start) {
  ts_emu::core->registers.systemWorkspace = start;
}
inline void SetSysWorkspace(uint8_t* start) {
  if (GetSysWorkSpacePtr() == nullptr) SetSysWorkspaceForce(start);
}
/// A launch with no system workspace has only the one that it was given.
inline uint8_t* GetUserWorkspace(uint8_t* given) {
  uint8_t* start = GetSysWorkSpacePtr();
  return start != nullptr ? start + ts_emu::kSystemWorkspaceBytes : given;
}

}  // namespace AscendC
