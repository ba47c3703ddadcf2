#pragma once

#include <algorithm>
#include <memory>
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

  /// For a class that also has `Model`, with its `Job`, and `profile`.
  static const TsBackendExtensions* getModelExtensions() {
    static const TsBackendExtensions kTable = modelTable();
    return &kTable;
  }

  /// For a class that emulates a chip.
  static const TsBackendExtensions* getEmulatorExtensions() {
    static const TsBackendExtensions kTable = emulatorTable();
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
      return handOver(Device::open(index), device);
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

  template <typename Owned, typename Opaque>
  static TsStatus handOver(Result<std::unique_ptr<Owned>> made, Opaque** to) {
    if (!made) return statusOf(Failure(made.error()));
    *to = reinterpret_cast<Opaque*>(made->release());
    return TS_OK;
  }

  static TsBackendExtensions modelTable() {
    using Model = typename Device::Model;
    using Job = typename Model::Job;
    TsBackendExtensions table{.size = sizeof(TsBackendExtensions)};
    table.load_model = [](TsDevice* device, const char* path, TsModel** model, TsModelInfo* info) {
      auto loaded = own(device).loadModel(path);
      if (loaded) *info = (*loaded)->info();
      return handOver(std::move(loaded), model);
    };
    table.unload_model = [](TsModel* model) { delete reinterpret_cast<Model*>(model); };
    table.prepare_job = [](TsModel* model, const TsTensor* inputs, TsJob** job) {
      return handOver(Job::prepare(*reinterpret_cast<Model*>(model), inputs), job);
    };
    table.release_job = [](TsJob* job) { delete reinterpret_cast<Job*>(job); };
    table.run_job = [](TsJob* job, double* microseconds) {
      return deliver(reinterpret_cast<Job*>(job)->run(), microseconds);
    };
    table.read_outputs = [](TsJob* job, const TsTensor** outputs, size_t* count) {
      return statusOf(
          reinterpret_cast<Job*>(job)->readOutputs().map([=](std::span<const TsTensor> read) {
            *outputs = read.data();
            *count = read.size();
          }));
    };
    table.profile = [](TsDevice* device, TsProfileStep step, const char* folder) {
      return statusOf(own(device).profile(step, folder));
    };
    return table;
  }

  static TsBackendExtensions emulatorTable() {
    TsBackendExtensions table{.size = sizeof(TsBackendExtensions)};
    table.set_soc_cores = [](TsDevice* device, int64_t cores) { own(device).setCores(cores); };
    table.run_warnings = [](TsDevice* device) { return own(device).warnings().c_str(); };
    table.run_output = [](TsDevice* device) { return own(device).output().c_str(); };
    table.estimate = [](TsDevice* device, const char* conditions) {
      return own(device).estimate(conditions).c_str();
    };
    table.check_code = [](TsDevice* device, const TsCode* code, const char** missing) {
      const TsStatus status = statusOf(own(device).check(*code));
      *missing = own(device).missingNames().c_str();
      return status;
    };
    return table;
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
