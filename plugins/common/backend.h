#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/backend_abi.h"
#include "base/result.h"

namespace tilescope {

/// The C interface over a class whose functions return Results. The codes `unsupported`,
/// `DeviceFault` and `timeout` have statuses of their own.
template <typename Device>
class BackendOf {
 public:
  static const TsBackend* get() {
    static const TsBackend kTable = table();
    return &kTable;
  }

 private:
  using Kernel = typename Device::Kernel;

  static Device& own(TsDevice* device) { return *reinterpret_cast<Device*>(device); }

  static TsStatus statusOf(const Status& status) {
    if (status) return TS_OK;
    lastError = status.error().message.text();
    const Errc code = status.error().code;
    return code == Errc::Unsupported   ? TS_UNSUPPORTED
           : code == Errc::DeviceFault ? TS_FAULT
           : code == Errc::Timeout     ? TS_TIMEOUT
                                       : TS_FAILED;
  }

  template <typename T>
  static TsStatus deliver(const Result<T>& result, T* to) {
    return statusOf(result.map([to](const T& value) { *to = value; }));
  }

  static TsBackend table() {
    TsBackend backend{.abi_version = TS_BACKEND_ABI_VERSION};
    backend.last_error = [] { return lastError.c_str(); };
    backend.open = [](int32_t index, TsDevice** device) {
      auto opened = Device::open(index);
      if (!opened) return statusOf(Failure(opened.error()));
      *device = reinterpret_cast<TsDevice*>(opened->release());
      return TS_OK;
    };
    backend.close = [](TsDevice* device) { delete &own(device); };
    backend.describe = [](TsDevice* device, TsDeviceInfo* info) { *info = own(device).info(); };
    backend.load = [](TsDevice* device, const TsCode* code, const TsKernel** kernel) {
      const auto opaque = [](const Kernel* loaded) {
        return reinterpret_cast<const TsKernel*>(loaded);
      };
      return deliver(own(device).load(*code).map(opaque), kernel);
    };
    backend.allocate = [](TsDevice* device, size_t bytes, void** memory) {
      return deliver(own(device).allocate(bytes), memory);
    };
    backend.release = [](TsDevice* device, void* memory) { own(device).release(memory); };
    backend.copy_in = [](TsDevice* device, void* memory, const void* host, size_t bytes) {
      return statusOf(own(device).copyIn(memory, host, bytes));
    };
    backend.copy_out = [](TsDevice* device, void* host, const void* memory, size_t bytes) {
      return statusOf(own(device).copyOut(host, memory, bytes));
    };
    backend.run = [](TsDevice* device, const TsWork* work, double* microseconds) {
      return deliver(own(device).run(*work), microseconds);
    };
    backend.compile_log = [](const TsKernel* kernel) {
      return reinterpret_cast<const Kernel*>(kernel)->log.c_str();
    };
    if constexpr (requires { Device::count(); }) {
      backend.count = [](int32_t* devices) { return deliver(Device::count(), devices); };
    }
    if constexpr (requires(Device & device) { device.coreCounts(); }) {
      backend.core_counts = [](TsDevice* device, size_t* cores) {
        *cores = own(device).coreCounts().size();
        return own(device).coreCounts().data();
      };
    }
    return backend;
  }

  static inline std::string lastError;
};

inline std::span<const TsStep> stepsOf(const TsWork& work) { return {work.steps, work.step_count}; }

template <typename Kernel>
const Kernel& kernelOf(const TsStep& step) {
  return *reinterpret_cast<const Kernel*>(step.kernel);
}

/// What an accelerator's kernel finds behind its last parameter, in words.
inline std::vector<uint64_t> tilingWithAddresses(const TsWork& work) {
  std::vector<uint64_t> words((work.tiling_bytes + 7) / 8);
  std::copy_n(static_cast<const std::byte*>(work.tiling), work.tiling_bytes,
              reinterpret_cast<std::byte*>(words.data()));
  for (size_t i = 0; i < work.tensor_count; ++i)
    words.push_back(reinterpret_cast<uint64_t>(work.tensors[i]));
  return words;
}

/// The first `parameters` tensors, and then `tiling`.
inline std::vector<void*> argumentsOf(const TsWork& work, size_t parameters, void* tiling) {
  std::vector<void*> arguments(work.tensors, work.tensors + parameters);
  arguments.push_back(tiling);
  return arguments;
}

}  // namespace tilescope
