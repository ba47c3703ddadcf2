/* The C interface between tilescope-worker and a device plug-in. A plug-in knows no operator: it
 * loads code, moves bytes, launches and times. All calls come from one thread. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every later worker loads version 2. Its structs never change; see TsBackendExtensions. */
#define TS_BACKEND_ABI_VERSION 2
#define TS_EXPORT __attribute__((visibility("default")))

typedef enum TsStatus {
  TS_OK = 0,
  TS_FAILED = 1,
  TS_UNSUPPORTED = 2,
  /* After either of these the device is not used again: the worker is replaced. */
  TS_FAULT = 3,
  TS_TIMEOUT = 4
} TsStatus;

typedef struct TsDevice TsDevice;
typedef struct TsKernel TsKernel;

/* It starts as zeros. The strings live as long as the device. */
typedef struct TsDeviceInfo {
  const char* model;
  const char* driver;
  const char* toolchain;
  /* The only SoC whose Plans the device runs, with its figures; NULL if it runs any. */
  const char* soc;
  int64_t cores;
  int64_t ub_bytes;
  /* The kernels that it takes: "cpp", "ascend_c" or "cuda". */
  const char* language;
  /* A built-in program is the file KIND_PROGRAM with this suffix, beside the plug-in. */
  const char* code_suffix;
  /* Workers take turns on devices with the same lock name. NULL for a device that may be shared. */
  const char* lock_name;
  /* 0 for a mock or an emulator, whose times must never be shown as measurements. */
  int32_t measures_time;
  /* 1 if the built-in kernels add in the reference's order, and so must match it bit for bit. */
  int32_t keeps_order;
  /* 1 if it can call the vendor's operator library. */
  int32_t has_library;
} TsDeviceInfo;

typedef struct TsCode {
  /* A source file or a shared object. NULL names a function of the vendor's library. */
  const char* path;
  const char* entry;
  /* Each as NAME=VALUE. */
  const char* const* defines;
  size_t define_count;
  /* CANN's NpuArch of the SoC that the Plan is for; 0 if it has none. */
  int64_t architecture;
  /* An accelerator's kernel gets so many tensors, and then the address of the tiling bytes. After
   * those, from the next multiple of 8, come the addresses of all tensors. */
  size_t parameters;
} TsCode;

/* With no kernel, a step zeroes `clear_bytes` at `clear`. */
typedef struct TsStep {
  const TsKernel* kernel;
  int64_t blocks;
  int64_t threads;
  /* Private to a block: memory on the host, UB beside SIMT code, or CUDA's shared memory. */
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
  /* 0 if only the result is wanted. */
  int32_t is_timed;
  /* Evict the tensors from the device's caches before the clock starts. */
  int32_t cold_cache;
} TsWork;

/* What one core did. */
typedef struct TsCoreCounts {
  int64_t copies_in, bytes_in;
  int64_t copies_out, bytes_out;
  int64_t vector_calls, vector_elements;
  int64_t scalar_accesses;
} TsCoreCounts;

typedef struct TsBackend {
  uint32_t abi_version;
  /* Why the last call did not return TS_OK, and what to do about it. */
  const char* (*last_error)(void);
  /* Fails, and says why, if there is no device. NULL if there is always exactly one. */
  TsStatus (*count)(int32_t* devices);
  TsStatus (*open)(int32_t index, TsDevice** device);
  void (*close)(TsDevice* device);
  void (*describe)(TsDevice* device, TsDeviceInfo* info);
  /* The kernel lives as long as the device. The same code is loaded again and again. */
  TsStatus (*load)(TsDevice* device, const TsCode* code, const TsKernel** kernel);
  /* `bytes` may be 0. */
  TsStatus (*allocate)(TsDevice* device, size_t bytes, void** memory);
  void (*release)(TsDevice* device, void* memory);
  TsStatus (*copy_in)(TsDevice* device, void* memory, const void* host, size_t bytes);
  TsStatus (*copy_out)(TsDevice* device, void* host, const void* memory, size_t bytes);
  /* Runs the steps in order, waits for them, and times them together. It may repeat them. */
  TsStatus (*run)(TsDevice* device, const TsWork* work, double* microseconds);

  /* These may be NULL. */
  const char* (*compile_log)(const TsKernel* kernel);
  /* Of the last run. */
  const TsCoreCounts* (*core_counts)(TsDevice* device, size_t* cores);
} TsBackend;

/* Every plug-in exports this function. */
TS_EXPORT const TsBackend* tilescope_backend(void);

typedef struct TsModel TsModel;
/* A model with one set of inputs on the device. */
typedef struct TsJob TsJob;

/* An input or an output of a model. */
typedef struct TsTensor {
  const char* name;
  /* As "float32" or "int64". */
  const char* type;
  /* In a model's description, -1 is a size that varies. */
  const int64_t* dims;
  size_t rank;
  /* On the host, dense and in row-major order. NULL in a description. */
  const void* data;
} TsTensor;

/* It lives as long as the model. */
typedef struct TsModelInfo {
  const TsTensor* inputs;
  size_t input_count;
  /* For each gear in turn, every dimension of every input. */
  const int64_t* gears;
  size_t gear_count;
} TsModelInfo;

/* In this order: before any model is loaded, around the runs, and after the models are unloaded. */
typedef enum TsProfileStep {
  TS_PROFILE_OPEN = 0,
  TS_PROFILE_START = 1,
  TS_PROFILE_STOP = 2,
  TS_PROFILE_CLOSE = 3
} TsProfileStep;

/* The calls that were added after version 2. Later releases only append to this table, and any
 * member may be NULL. A worker takes the members that lie past `size` as NULL, and passes over
 * those that it does not know, so a plug-in may be older or newer than its worker. */
typedef struct TsBackendExtensions {
  /* sizeof(TsBackendExtensions), as the plug-in was compiled. */
  size_t size;
  /* Returns 1 if the device itself reports an access outside a tensor, so that the worker need not
   * put margins around tensors. If NULL, that is assumed of a device that has `core_counts`. */
  int32_t (*checks_accesses)(TsDevice* device);

  /* A device that runs whole compiled models has all of the next six. */
  TsStatus (*load_model)(TsDevice* device, const char* path, TsModel** model, TsModelInfo* info);
  /* Its jobs are released first. */
  void (*unload_model)(TsModel* model);
  /* `inputs` are in the order and the types of the description, and for gears at one of them. */
  TsStatus (*prepare_job)(TsModel* model, const TsTensor* inputs, TsJob** job);
  void (*release_job)(TsJob* job);
  /* Times one run on the host's clock, without copies. */
  TsStatus (*run_job)(TsJob* job, double* microseconds);
  /* Of the last run. They live until the job's next call. */
  TsStatus (*read_outputs)(TsJob* job, const TsTensor** outputs, size_t* count);

  /* The last step leaves msprof's tables somewhere in `folder`. */
  TsStatus (*profile)(TsDevice* device, TsProfileStep step, const char* folder);

  /* Tells a device that runs any SoC's Plans how many cores the SoC of the next runs has. */
  void (*set_soc_cores)(TsDevice* device, int64_t cores);
  /* Of the last run, also one that failed: what may be a mistake though it is legal, on one line;
   * and what the kernel printed. They live until the next run. */
  const char* (*run_warnings)(TsDevice* device);
  const char* (*run_output)(TsDevice* device);
  /* Fails as `load` would if the code does not compile, but loads and runs none of it. `missing`
   * gets the names of the language that the device lacks, between blanks, until the next call. */
  TsStatus (*check_code)(TsDevice* device, const TsCode* code, const char** missing);
  /* Replays the last run on a model of the chip. `conditions` and the answer are JSON objects,
   * which docs/devices.md describes. The answer lives until the next call. */
  const char* (*estimate)(TsDevice* device, const char* conditions);
} TsBackendExtensions;

/* A plug-in that has any of those calls exports this function too. */
TS_EXPORT const TsBackendExtensions* tilescope_backend_extensions(void);

/* On the host, an entry is called once per block with this. */
typedef struct TsBlock {
  int64_t index;
  const void* tiling;
  void* const* tensors;
  /* `scratch_bytes` of private memory, aligned for any vector; it stands in for UB. */
  void* scratch;
  int64_t count;
} TsBlock;

typedef void (*TsHostEntry)(const TsBlock* block);

#ifdef __cplusplus
}
#endif
