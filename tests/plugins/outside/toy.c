/* The least that a device can be: it runs the host's kernels, one block after another. */

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <tilescope/backend_abi.h>

static const char* problem = "";

static const char* lastError(void) { return problem; }

static TsStatus openDevice(int32_t index, TsDevice** device) {
  (void)index;
  *device = malloc(1);
  return TS_OK;
}

static void closeDevice(TsDevice* device) { free(device); }

static void describe(TsDevice* device, TsDeviceInfo* info) {
  (void)device;
  info->model = "A toy";
  info->language = "cpp";
  info->code_suffix = ".so";
  info->keeps_order = 1;
}

static TsStatus load(TsDevice* device, const TsCode* code, const TsKernel** kernel) {
  (void)device;
  void* library = dlopen(code->path, RTLD_NOW);
  *kernel = library ? dlsym(library, code->entry) : NULL;
  if (!*kernel) problem = dlerror();
  return *kernel ? TS_OK : TS_UNSUPPORTED;
}

static TsStatus allocate(TsDevice* device, size_t bytes, void** memory) {
  (void)device;
  *memory = malloc(bytes + 1);
  problem = "out of memory";
  return *memory ? TS_OK : TS_FAILED;
}

static void release(TsDevice* device, void* memory) {
  (void)device;
  free(memory);
}

static TsStatus copy(TsDevice* device, void* to, const void* from, size_t bytes) {
  (void)device;
  memcpy(to, from, bytes);
  return TS_OK;
}

static TsStatus run(TsDevice* device, const TsWork* work, double* microseconds) {
  (void)device;
  for (const TsStep* step = work->steps; step < work->steps + work->step_count; ++step) {
    if (!step->kernel) memset(step->clear, 0, step->clear_bytes);
    char* room = malloc(step->scratch_bytes + 128);
    TsBlock block = {0, work->tiling, work->tensors, room + -(uintptr_t)room % 128, step->blocks};
    for (; block.index < step->blocks; ++block.index) ((TsHostEntry)step->kernel)(&block);
    free(room);
  }
  *microseconds = 0;
  return TS_OK;
}

const TsBackend* tilescope_backend(void) {
  static const TsBackend backend = {.abi_version = TS_BACKEND_ABI_VERSION,
                                    .last_error = lastError,
                                    .open = openDevice,
                                    .close = closeDevice,
                                    .describe = describe,
                                    .load = load,
                                    .allocate = allocate,
                                    .release = release,
                                    .copy_in = copy,
                                    .copy_out = copy,
                                    .run = run};
  return &backend;
}
