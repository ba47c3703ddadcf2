/* The C interface between tilescope-worker and a device plug-in. A plug-in knows no operator: it
 * loads code, moves bytes, launches and times. It is not installed yet, so it may still change. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TS_BACKEND_ABI_VERSION 1
#define TS_EXPORT __attribute__((visibility("default")))

typedef enum TsStatus { TS_OK = 0, TS_FAILED = 1, TS_UNSUPPORTED = 2 } TsStatus;

typedef struct TsDevice TsDevice;
typedef struct TsKernel TsKernel;

/* The strings live as long as the device. */
typedef struct TsDeviceInfo {
  const char* model;
  const char* driver;
  const char* toolchain;
  /* The only SoC whose Plans the device runs, or NULL if it runs any. */
  const char* soc;
  /* 0 for a mock or an emulator, whose times must never be shown as measurements. */
  int32_t measures_time;
} TsDeviceInfo;

/* With no kernel, a step zeroes `clear_bytes` at `clear`. */
typedef struct TsStep {
  const TsKernel* kernel;
  int64_t blocks;
  int64_t scratch_bytes;
  void* clear;
  size_t clear_bytes;
} TsStep;

typedef struct TsWork {
  const TsStep* steps;
  size_t step_count;
  void* const* tensors;
  const size_t* tensor_bytes;
  size_t tensor_count;
  const void* tiling;
  size_t tiling_bytes;
  /* Evict the tensors from the device's caches before the clock starts. */
  int32_t cold_cache;
} TsWork;

typedef struct TsBackend {
  uint32_t abi_version;
  /* Why this thread's last call did not return TS_OK. */
  const char* (*last_error)(void);
  TsStatus (*open)(int32_t index, TsDevice** device);
  void (*close)(TsDevice* device);
  void (*describe)(TsDevice* device, TsDeviceInfo* info);
  /* The kernel lives as long as the device. */
  TsStatus (*load)(TsDevice* device, const char* code_path, const char* entry,
                   const TsKernel** kernel);
  TsStatus (*allocate)(TsDevice* device, size_t bytes, void** memory);
  void (*release)(TsDevice* device, void* memory);
  TsStatus (*copy_in)(TsDevice* device, void* memory, const void* host, size_t bytes);
  TsStatus (*copy_out)(TsDevice* device, void* host, const void* memory, size_t bytes);
  /* Runs the steps in order, waits for them, and times them together. */
  TsStatus (*run)(TsDevice* device, const TsWork* work, double* microseconds);
} TsBackend;

/* The one function that a plug-in exports. */
TS_EXPORT const TsBackend* tilescope_backend(void);

/* On the host, code is a shared object, and an entry is called once per block with this. */
typedef struct TsBlock {
  int64_t index;
  const void* tiling;
  void* const* tensors;
  /* `scratch_bytes` of private memory, aligned for any vector; it stands in for UB. */
  void* scratch;
} TsBlock;

typedef void (*TsHostEntry)(const TsBlock* block);

#ifdef __cplusplus
}
#endif
