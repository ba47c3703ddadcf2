// What the vendor's compiler adds to C++: qualifiers, predefined macros and built-in variables.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ts_emu/machine.h"

#define TS_EMULATED

#define __global__ __attribute__((visibility("default")))
#define __aicore__
#define __vector__
#define __cube__
#define __kfc_workspace__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __mix__(cubes, vectors)
#define __schedmode__(mode)
#define __gm__
#define __ubuf__
#define __tiling_data_ptr__
#define __forceinline__ inline
#define GM_ADDR uint8_t*

// TS_CUBE_CORE or TS_MIXED_CORES stands before this header in a kernel of that kind.
#if __NPU_ARCH__ == 2201 && defined(TS_CUBE_CORE)
#define __CCE_AICORE__ 220
#define __DAV_C220_CUBE__
#define __DAV_CUBE__
#elif __NPU_ARCH__ == 2201
#define __CCE_AICORE__ 220
#define __DAV_C220_VEC__
#define __DAV_VEC__
#elif __NPU_ARCH__ == 3510
#define __CCE_AICORE__ 310
#define __DAV_VEC__
#endif

#define KERNEL_TASK_TYPE_DEFAULT(type)
#define KERNEL_TASK_TYPE(key, type)

// What an operator project's build says of a tensor, in ORIG_DTYPE_NAME and FORMAT_NAME.
#define DT_FLOAT 0
#define DT_FLOAT16 1
#define DT_INT8 2
#define DT_INT32 3
#define DT_UINT8 4
#define DT_INT16 6
#define DT_UINT16 7
#define DT_UINT32 8
#define DT_INT64 9
#define DT_UINT64 10
#define DT_DOUBLE 11
#define DT_BOOL 12
#define DT_BF16 27
#define DT_INT4 29
#define FORMAT_ND 2

// They list a template entry's legal arguments, for the host.
#define ASCENDC_TPL_ARGS_DECL(...)
#define ASCENDC_TPL_SEL(...)

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

/// The last parameter of a call, which gives a finding the line of the kernel.
#define TS_HERE ::ts_emu::Where where = ::ts_emu::Where::here()
#define TS_HIDDEN __attribute__((visibility("hidden")))

/// The vendor's --cce-auto-sync.
#ifndef TS_AUTO_SYNC
#define TS_AUTO_SYNC 1
#endif

namespace ts_emu {
TS_HIDDEN inline Machine* core = nullptr;

#if defined(TS_CUBE_CORE)
constexpr KernelKind kKernelKind = KernelKind::Cube;
#elif defined(TS_MIXED_CORES)
constexpr KernelKind kKernelKind = KernelKind::Mixed;
#else
constexpr KernelKind kKernelKind = KernelKind::Vector;
#endif
}  // namespace ts_emu

// They are variables, and not macros, because kernels have locals of the same names.
TS_HIDDEN inline int64_t block_idx = 0;
TS_HIDDEN inline int64_t block_num = 0;

namespace ts_emu {

/// The emulator calls this each time that another core goes on.
TS_HIDDEN inline void attach(Machine* machine) {
  core = machine;
  block_idx = machine->blockIndex();
  block_num = machine->blockCount();
  machine->setAutoSync(TS_AUTO_SYNC != 0);
}

}  // namespace ts_emu

extern "C" __global__ __attribute__((used)) inline void ts_emu_attach(ts_emu::Machine* machine) {
  ts_emu::attach(machine);
}

extern "C" __global__ __attribute__((used)) inline ts_emu::KernelKind ts_emu_kind() {
  return ts_emu::kKernelKind;
}

inline int64_t get_block_idx() { return block_idx; }
inline int64_t get_block_num() { return block_num; }

namespace AscendC {

constexpr int32_t MIX = 0, AIC = 1, AIV = 2;

inline int64_t GetBlockIdx() { return block_idx; }
inline int64_t GetBlockNum() { return block_num; }
inline int64_t GetSubBlockNum() { return ts_emu::kKernelKind == ts_emu::KernelKind::Mixed ? 2 : 1; }
inline int64_t GetSubBlockIdx() { return block_idx % GetSubBlockNum(); }
inline int64_t GetTaskRatio() { return GetSubBlockNum(); }
inline int64_t GetTaskRation() { return GetSubBlockNum(); }

/// The emulator has no clock.
inline int64_t GetSystemCycle() { return 0; }
inline void ICachePreLoad(int64_t /*length*/) {}

}  // namespace AscendC

constexpr int32_t g_coreType =
    ts_emu::kKernelKind == ts_emu::KernelKind::Cube ? AscendC::AIC : AscendC::AIV;

#define ASCEND_IS_AIV constexpr(g_coreType == AscendC::AIV)
#define ASCEND_IS_AIC constexpr(g_coreType == AscendC::AIC)
#define ASCEND_IS_NOT_AIV constexpr(g_coreType != AscendC::AIV)
#define ASCEND_IS_NOT_AIC constexpr(g_coreType != AscendC::AIC)
