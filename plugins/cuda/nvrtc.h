#pragma once

#include <optional>

#include "common/code_cache.h"
#include "common/library.h"

namespace tilescope::cuda {

/// CUDA's run-time compiler, from $CUDA_HOME, the library path or /usr/local/cuda.
class Nvrtc {
 public:
  /// The GPU that code is for.
  struct Target {
    int driverMajor;
    /// Such as 90.
    int capability;
  };

  /// The first one whose code `target` can run; with no target, the first.
  static Result<Nvrtc> load(std::optional<Target> target = {});

  /// "NVRTC 13.0".
  const std::string& name() const { return name_; }
  /// Makes a cubin for a compute capability, such as 90.
  Result<Compiled> compile(const std::string& source, int capability) const;

 private:
  using Program = void*;

  static Status checkServes(const Library& library, int major, const Target& target);
  Result<std::string> run(const std::string& source, const std::vector<std::string>& options,
                          const std::filesystem::path& output) const;
  std::string fetch(Program program, const Function<int(Program, size_t*)>& size,
                    const Function<int(Program, char*)>& content) const;

  std::string name_;
  std::filesystem::path file_;
  Function<int(int*, int*)> version_{"nvrtcVersion"};
  Function<const char*(int)> errorText_{"nvrtcGetErrorString"};
  Function<int(Program*, const char*, const char*, int, const char* const*, const char* const*)>
      create_{"nvrtcCreateProgram"};
  Function<int(Program, int, const char* const*)> compile_{"nvrtcCompileProgram"};
  Function<int(Program, size_t*)> logBytes_{"nvrtcGetProgramLogSize"};
  Function<int(Program, char*)> log_{"nvrtcGetProgramLog"};
  Function<int(Program, size_t*)> cubinBytes_{"nvrtcGetCUBINSize"};
  Function<int(Program, char*)> cubin_{"nvrtcGetCUBIN"};
  Function<int(Program*)> destroy_{"nvrtcDestroyProgram"};
};

}  // namespace tilescope::cuda
