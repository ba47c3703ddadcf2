// The emulator as a device. It gives verdicts, counts and estimates, and never a measurement.

#include <malloc.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "ascend_emu/emulator.h"
#include "ascend_emu/missing_names.h"
#include "base/text.h"
#include "common/backend.h"
#include "common/host_compiler.h"
#include "timeline/pipe_model.h"
#include "timeline/verdict.h"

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
    // Each block frees about 1 MiB that the next one needs, which must not go back to the system.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    return std::make_unique<EmulatedNpu>();
  }

  static TsDeviceInfo info() {
    static const std::string kPipeModel = "pipe model " + timeline::PipeModel::version();
    return {.model = "Ascend C emulator for the 910B and the 950; its times are estimates",
            .driver = kPipeModel.c_str(),
            .toolchain = __VERSION__,
            .language = "ascend_c",
            .code_suffix = ".so"};
  }

  Result<const Kernel*> load(const TsCode& code) {
    TS_TRY(checkIsEmulated(code));
    const std::string key = keyOf(code);
    if (const auto known = kernels_.find(key); known != kernels_.end()) return &known->second;
    // A kernel that does not compile is not tried again for each trial.
    if (const auto failed = failures_.find(key); failed != failures_.end())
      return Failure(failed->second);
    Result<Compiled> compiled = Compiled{code.path};
    if (compiled->file.extension() != ".so")
      compiled = compileForHost(TS_TRY(sourceOf(code)), flagsFor(code));
    if (!compiled) return Failure(failures_[key] = blame(compiled.error()));
    const emu::Program program =
        TS_TRY(emu::Program::find(TS_TRY(Library::open(compiled->file)), code.entry));
    return &(kernels_[key] = {program, code.architecture, code.parameters, compiled->log});
  }

  Status check(const TsCode& code) {
    missingNames_.clear();
    TS_TRY(checkIsEmulated(code));
    const Status checked = checkForHost(TS_TRY(sourceOf(code)), flagsFor(code));
    return checked ? checked : Failure(blame(checked.error()));
  }
  const std::string& missingNames() const { return missingNames_; }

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
    report_ = {};
    report_.recording.emplace();
    const Status status = runSteps(work, copy);
    warnings_ = report_.warnings.text();
    release(copy);
    return status.map([] { return 0.0; });
  }

  std::span<const TsCoreCounts> coreCounts() const { return report_.counts; }
  const std::string& warnings() const { return warnings_; }
  const std::string& output() const { return report_.printer.text(); }
  const std::string& estimate(const char* conditionsJson) {
    const auto conditions = Json::parse(conditionsJson).get<timeline::Conditions>();
    Json answer = Json::object();
    const timeline::Record* record = report_.recording ? &report_.recording->record() : nullptr;
    if (record != nullptr && record->isComplete && !record->launches.empty() &&
        conditions.chip.isKnown()) {
      const timeline::Replayed replayed = timeline::estimateFrom(*record, conditions);
      answer["estimate"] = replayed.estimate;
      if (replayed.timeline) answer["timeline"] = *replayed.timeline;
    }
    return estimate_ = compactJson(answer);
  }
  void setCores(int64_t cores) { cores_ = cores; }

 private:
  static Status checkIsEmulated(const TsCode& code) {
    if (code.path == nullptr)
      return fail(Errc::Unsupported, "the emulator has no operator library");
    if (ascendCUbBytes(code.architecture) != 0) return {};
    return fail(Errc::Unsupported,
                "the emulator knows the 910B and the 950; try --soc Ascend910B1");
  }

  static std::vector<std::string> flagsFor(const TsCode& code) {
    return emu::flagsFor(code.architecture, Library::ownFile().parent_path() / "ascend_emu");
  }

  /// A name of Ascend C that the emulator lacks is no fault of the kernel.
  Error blame(const Error& error) {
    const std::string log = error.message.text();
    const std::vector<std::string> names = emu::findMissingNames(log);
    missingNames_ = join(names, " ");
    if (names.empty()) return error;
    return {Errc::Unsupported, {"the emulator lacks {}, so {}", join(names, ", "), log}};
  }

  Status runSteps(const TsWork& work, void* tiling) {
    for (const TsStep& step : stepsOf(work)) {
      if (step.kernel == nullptr) {
        std::memset(step.clear, 0, step.clear_bytes);
        report_.recording->addClearing(memory_, step.clear, cores_);
        continue;
      }
      const auto& kernel = kernelOf<Kernel>(step);
      TS_TRY(emu::launch(kernel.program,
                         {kernel.architecture, step.blocks, step.scratch_bytes, cores_},
                         argumentsOf(work, kernel.parameters, tiling), memory_, report_));
    }
    return {};
  }

  emu::GlobalMemory memory_;
  std::map<std::string, Kernel> kernels_;
  std::map<std::string, Error> failures_;
  int64_t cores_ = emu::kUsualCores;
  emu::Report report_;
  std::string warnings_, missingNames_, estimate_;
};

}  // namespace
}  // namespace tilescope

const TsBackend* tilescope_backend() { return tilescope::BackendOf<tilescope::EmulatedNpu>::get(); }

const TsBackendExtensions* tilescope_backend_extensions() {
  return tilescope::BackendOf<tilescope::EmulatedNpu>::getEmulatorExtensions();
}
