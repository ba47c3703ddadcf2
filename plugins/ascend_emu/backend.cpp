// The emulator as a device. It gives verdicts and counts, and never a time.

#include <cstring>

#include "ascend_emu/emulator.h"
#include "common/backend.h"
#include "common/host_compiler.h"
#include "soc/soc.h"

namespace tilescope {
namespace {

class EmulatedNpu {
 public:
  struct Kernel {
    emu::Program program;
    int64_t architecture;
    size_t parameters;
    std::string log;
  };

  static Result<std::unique_ptr<EmulatedNpu>> open(int32_t /*index*/) {
    return std::make_unique<EmulatedNpu>();
  }

  static TsDeviceInfo info() {
    return {.model = "Ascend C emulator for the 910B and the 950; it gives no times",
            .driver = "none",
            .toolchain = __VERSION__,
            .language = "ascend_c",
            .code_suffix = ".so"};
  }

  Result<const Kernel*> load(const TsCode& code) {
    if (code.path == nullptr)
      return fail(Errc::Unsupported, "the emulator has no operator library");
    if (ascendCUbBytes(code.architecture) == 0) {
      return fail(Errc::Unsupported,
                  "the emulator knows the 910B and the 950; try --soc Ascend910B1");
    }
    const std::string key = keyOf(code);
    if (const auto known = kernels_.find(key); known != kernels_.end()) return &known->second;
    Compiled compiled{code.path};
    if (compiled.file.extension() != ".so") {
      const auto headers = Library::ownFile().parent_path() / "ascend_emu/include";
      const std::string source = TS_TRY(sourceOf(code));
      compiled = TS_TRY(compileForHost(source, emu::flagsFor(code.architecture, headers)));
    }
    const emu::Program program =
        TS_TRY(emu::Program::find(TS_TRY(Library::open(compiled.file)), code.entry));
    return &(kernels_[key] = {program, code.architecture, code.parameters, compiled.log});
  }

  Result<void*> allocate(size_t bytes) {
    if (void* memory = memory_.allocate(bytes)) return memory;
    return fail(Errc::NoMemory, "out of memory");
  }
  void release(void* memory) { memory_.release(memory); }

  static Status copyIn(void* to, const void* from, size_t bytes) {
    std::memcpy(to, from, bytes);
    return {};
  }
  static Status copyOut(void* to, const void* from, size_t bytes) {
    return copyIn(to, from, bytes);
  }

  Result<double> run(const TsWork& work) {
    std::vector<uint64_t> tiling = tilingWithAddresses(work);
    void* copy = TS_TRY(allocate(8 * tiling.size()));
    std::ranges::copy(tiling, static_cast<uint64_t*>(copy));
    counts_.clear();
    const Status status = runSteps(work, copy);
    release(copy);
    return status.map([] { return 0.0; });
  }

  std::span<const TsCoreCounts> coreCounts() const { return counts_; }

 private:
  Status runSteps(const TsWork& work, void* tiling) {
    for (const TsStep& step : stepsOf(work)) {
      if (step.kernel == nullptr) {
        std::memset(step.clear, 0, step.clear_bytes);
        continue;
      }
      const auto& kernel = kernelOf<Kernel>(step);
      TS_TRY(emu::launch(kernel.program, {kernel.architecture, step.blocks, step.scratch_bytes},
                         argumentsOf(work, kernel.parameters, tiling), memory_, counts_));
    }
    return {};
  }

  emu::GlobalMemory memory_;
  std::map<std::string, Kernel> kernels_;
  std::vector<TsCoreCounts> counts_;
};

}  // namespace
}  // namespace tilescope

const TsBackend* tilescope_backend() { return tilescope::BackendOf<tilescope::EmulatedNpu>::get(); }
