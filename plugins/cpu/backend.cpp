// The CPU as a device: it runs the Plan of any SoC, with its blocks spread over the host's cores.

#include <dlfcn.h>
#include <hwy/targets.h>
#include <sys/utsname.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <fstream>
#include <list>
#include <memory>
#include <span>
#include <string>

#include "base/backend_abi.h"
#include "cpu/block_pool.h"

namespace {

constexpr size_t kAlignment = 128;
constexpr size_t kCacheLineBytes = 64;

using Memory = std::unique_ptr<void, decltype(&std::free)>;

thread_local std::string lastError;

TsStatus failWith(std::string why) {
  lastError = std::move(why);
  return TS_FAILED;
}

void* allocateAligned(size_t bytes) {
  return std::aligned_alloc(kAlignment, (bytes / kAlignment + 1) * kAlignment);
}

std::string processorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return HWY_ARCH_X86 ? "x86-64" : "aarch64";
}

std::string systemName() {
  utsname system{};
  uname(&system);
  return std::string(system.sysname) + " " + system.release;
}

std::string toolchainName() {
  const std::string compiler = HWY_COMPILER_CLANG ? "" : "GCC ";
  return compiler + __VERSION__ + ", Highway " +
         hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

void evict(const std::byte* line) {
#if HWY_ARCH_X86
  __builtin_ia32_clflush(line);
#else
  asm volatile("dc civac, %0" : : "r"(line) : "memory");
#endif
}

}  // namespace

struct TsKernel {
  std::unique_ptr<void, int (*)(void*)> library;
  TsHostEntry entry;
};

struct TsDevice {
  std::list<TsKernel> kernels;
  tilescope::BlockPool pool;
  std::string model = processorName() + ", " + std::to_string(pool.threads()) + " threads";
  std::string driver = systemName();
  std::string toolchain = toolchainName();
  std::vector<Memory> scratch;  // One for each thread.
  size_t scratchBytes = 0;

  bool reserveScratch(size_t bytes) {
    if (!scratch.empty() && bytes <= scratchBytes) return true;
    std::vector<Memory> larger;
    while (larger.size() < pool.threads()) {
      if (!larger.emplace_back(allocateAligned(bytes), std::free)) return false;
    }
    scratch = std::move(larger);
    scratchBytes = bytes;
    return true;
  }

  /// On every thread, which also has them all awake when the clock starts.
  void prepareCaches(const TsWork& work) {
    const size_t threads = pool.threads();
    pool.run(static_cast<int64_t>(threads), [&](int64_t /*block*/, size_t thread) {
      for (size_t i = 0; work.cold_cache != 0 && i < work.tensor_count; ++i) {
        const size_t lines = (work.tensor_bytes[i] + kCacheLineBytes - 1) / kCacheLineBytes;
        for (size_t line = lines * thread / threads; line < lines * (thread + 1) / threads;
             ++line) {
          evict(static_cast<const std::byte*>(work.tensors[i]) + line * kCacheLineBytes);
        }
      }
      std::atomic_thread_fence(std::memory_order_seq_cst);
    });
  }

  void runStep(const TsWork& work, const TsStep& step) {
    if (step.kernel == nullptr) {
      std::memset(step.clear, 0, step.clear_bytes);
      return;
    }
    const auto runBlock = [&](int64_t index, size_t thread) {
      const TsBlock block{index, work.tiling, work.tensors, scratch[thread].get()};
      step.kernel->entry(&block);
    };
    pool.run(step.blocks, std::ref(runBlock));
  }
};

namespace {

TsStatus openDevice(int32_t index, TsDevice** device) {
  if (index != 0) return failWith("there is only one CPU device, cpu:0");
  *device = new TsDevice;
  return TS_OK;
}

void describe(TsDevice* device, TsDeviceInfo* info) {
  *info = {device->model.c_str(), device->driver.c_str(), device->toolchain.c_str(), nullptr, 1};
}

TsStatus load(TsDevice* device, const char* codePath, const char* entry, const TsKernel** kernel) {
  TsKernel loaded{{dlopen(codePath, RTLD_NOW | RTLD_LOCAL), dlclose}, nullptr};
  if (loaded.library) {
    loaded.entry = reinterpret_cast<TsHostEntry>(dlsym(loaded.library.get(), entry));
  }
  if (loaded.entry == nullptr) return failWith(dlerror());
  const auto known = std::ranges::find(device->kernels, loaded.entry, &TsKernel::entry);
  *kernel =
      known != device->kernels.end() ? &*known : &device->kernels.emplace_back(std::move(loaded));
  return TS_OK;
}

TsStatus allocate(TsDevice* /*device*/, size_t bytes, void** memory) {
  *memory = allocateAligned(bytes);
  return *memory != nullptr ? TS_OK : failWith("out of memory");
}

TsStatus copy(TsDevice* /*device*/, void* to, const void* from, size_t bytes) {
  if (bytes > 0) std::memcpy(to, from, bytes);
  return TS_OK;
}

TsStatus run(TsDevice* device, const TsWork* work, double* microseconds) {
  const std::span steps(work->steps, work->step_count);
  for (const TsStep& step : steps) {
    if (!device->reserveScratch(step.scratch_bytes)) return failWith("out of memory");
  }
  device->prepareCaches(*work);
  const auto start = std::chrono::steady_clock::now();
  for (const TsStep& step : steps) device->runStep(*work, step);
  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
  *microseconds = took.count();
  return TS_OK;
}

constexpr TsBackend kBackend = {
    .abi_version = TS_BACKEND_ABI_VERSION,
    .last_error = [] { return lastError.c_str(); },
    .open = openDevice,
    .close = [](TsDevice* device) { delete device; },
    .describe = describe,
    .load = load,
    .allocate = allocate,
    .release = [](TsDevice* /*device*/, void* memory) { std::free(memory); },
    .copy_in = copy,
    .copy_out = copy,
    .run = run,
};

}  // namespace

const TsBackend* tilescope_backend() { return &kBackend; }
