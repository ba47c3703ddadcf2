// An Ascend NPU as a device.

#include <algorithm>
#include <deque>
#include <map>
#include <sstream>
#include <utility>

#include "ascend/compiler.h"
#include "ascend/model.h"
#include "ascend/profiler.h"
#include "ascend/vendor_call.h"
#include "ascend/zero_kernel.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "common/backend.h"
#include "common/version_file.h"
#include "soc/soc.h"

namespace tilescope::ascend {
namespace {

// CANN's constants.
constexpr int kAiCores = 101;
constexpr int kVectorCores = 201;
constexpr int kL2Bytes = 302;

constexpr int kThreadLevel = 0;

constexpr uint32_t kTimeLineEvent = 8;
constexpr Option kVectorCoreBinary = {2, {0x41415246}};
constexpr Option kCubeCoreBinary = {2, {0x41494343}};
constexpr Option kAiCoreBinary = {2, {0x43554245}};
constexpr int32_t kDynamicUbAttribute = 2;

constexpr int32_t kStreamTimeoutMs = 30'000;
constexpr int64_t kLargestL2Bytes = 192 << 20;
// A launch costs the host more than a short kernel costs the NPU, so a warm sample is of several,
// queued behind work that takes longer than queuing them.
constexpr int kWarmBatch = 8;
constexpr int kSweepsAheadOfBatch = 6;

/// 0 for a chip that aclrtc does not serve, such as the plain Ascend910B of the first generation.
int64_t architectureOf(std::string_view soc) {
  constexpr std::string_view kSeries = "Ascend910B";
  if (soc.starts_with("Ascend950")) return kArchitecture950;
  const bool isSecondGeneration = soc.starts_with(kSeries) && soc.size() > kSeries.size() &&
                                  std::isdigit(soc[kSeries.size()]) != 0;
  return isSecondGeneration || soc.starts_with("Ascend910_93") ? kArchitecture910B : 0;
}

/// Processes may number the same chips differently.
std::string physicalNumberOf(int32_t index) {
  const char* visible = std::getenv("ASCEND_RT_VISIBLE_DEVICES");
  const auto numbers = parseIntegerList(visible != nullptr ? visible : "");
  return std::to_string(numbers && index < std::ssize(*numbers) ? (*numbers)[index] : index);
}

std::string driverVersion() {
  return "driver " +
         readVersionFile("/usr/local/Ascend/driver/version.info").value_or("of an unknown version");
}

class Npu {
 public:
  using Model = ascend::Model;

  struct Kernel {
    /// One of these three is set.
    Handle function = nullptr;
    Compiler::Launcher* launcher = nullptr;
    std::string vendorFunction;

    size_t parameters = 0;
    bool usesSimt = false;
    std::string log;
  };

  static Result<int32_t> count() {
    if (!Cann::get()) return Failure(Cann::get().error());
    uint32_t devices = 0;
    TS_TRY(Cann::get()->call(Cann::get()->deviceCount, &devices));
    if (devices > 0) return static_cast<int32_t>(devices);
    return fail(Errc::NoNpu,
                "CANN {} loaded, but aclrtGetDeviceCount finds no NPU; see `npu-smi info` and "
                "ASCEND_RT_VISIBLE_DEVICES",
                Cann::get()->version);
  }

  static Result<std::unique_ptr<Npu>> open(int32_t index) {
    if (const int32_t devices = TS_TRY(count()); index >= devices) {
      return fail(Errc::NoNpu, "there is no ascend:{}; the NPUs are numbered 0 to {}", index,
                  devices - 1);
    }
    std::unique_ptr<Npu> npu(new Npu(*Cann::get(), index));
    TS_TRY(npu->identify());
    return npu;
  }

  Npu(const Npu&) = delete;
  Npu& operator=(const Npu&) = delete;

  /// In the order that CANN asks for.
  ~Npu() {
    if (stream_ != nullptr && select()) {
      for (Handle event : {start_, end_}) {
        if (event != nullptr) std::ignore = cann_.call(cann_.destroyEvent, event);
      }
      for (const Binary& binary : binaries_)
        std::ignore = cann_.call(cann_.unloadBinary, binary.handle);
      for (const Buffer* buffer : {&sweep_, &tiling_, &workspace_}) release(buffer->address);
      std::ignore = cann_.call(cann_.destroyStream, stream_);
    }
    if (isSet_) std::ignore = cann_.call(cann_.resetDevice, index_);
    selected = -1;
    // CANN cannot be initialised twice, so only a worker that is ending finalises it.
    if (--openCount == 0 && hasBeenUsed) std::ignore = cann_.call(cann_.finalize);
  }

  TsDeviceInfo info() const {
    return {.model = model_.c_str(),
            .driver = driver_.c_str(),
            .toolchain = toolchain_.c_str(),
            .soc = soc_.c_str(),
            .cores = cores_,
            .ub_bytes = ascendCUbBytes(architectureOf(soc_)),
            .language = compiler_ ? "ascend_c" : "",
            .code_suffix = ".asc",
            .lock_name = lockName_.c_str(),
            .measures_time = cann_.isMock ? 0 : 1,
            .has_library = vendor_ ? 1 : 0};
  }

  Result<const Kernel*> load(const TsCode& code) {
    const std::string key = keyOf(code);
    if (const auto known = kernels_.find(key); known != kernels_.end()) return &known->second;
    if (code.path == nullptr && !vendor_)
      return fail(Errc::Unsupported, "{}", vendor_.error().message);
    if (code.path == nullptr) return &(kernels_[key] = {.vendorFunction = code.entry});
    if (!cann_.launchesKernels) {
      return fail(Errc::Unsupported,
                  "running Ascend C kernels needs CANN 8.5 or later; on CANN {}, only the vendor's "
                  "kernels and whole models run",
                  cann_.version);
    }
    if (!compiler_)
      return fail(Errc::Unsupported,
                  "CANN compiles no Ascend C at run time for the {}; only its own kernels run",
                  soc_);
    // A program that does not compile is not tried again for each trial.
    if (const auto failed = failures_.find(key); failed != failures_.end())
      return Failure(failed->second);
    Result<Kernel> kernel = build(TS_TRY(sourceOf(code)), code);
    if (kernel) return &(kernels_[key] = std::move(*kernel));
    return Failure(failures_[key] = kernel.error());
  }

  Result<std::unique_ptr<Model>> loadModel(const char* path) {
    TS_TRY(select());
    return Model::load(cann_, path);
  }

  Status profile(TsProfileStep step, const char* folder) { return profiler_.take(step, folder); }

  Result<void*> allocate(size_t bytes) {
    TS_TRY(select());
    void* memory = nullptr;
    // CANN refuses 0 bytes, and a core reads whole blocks of 32.
    TS_TRY(cann_.call(cann_.allocate, &memory, (bytes / 32 + 1) * 32, kHugePagesFirst));
    return memory;
  }

  void release(void* memory) {
    if (memory != nullptr && select()) std::ignore = cann_.call(cann_.release, memory);
  }

  // The stream is idle between runs, so these need not wait for it.
  Status copyIn(void* to, const void* from, size_t bytes) {
    return select().and_then(
        [&] { return cann_.call(cann_.copy, to, bytes, from, bytes, kHostToDevice); });
  }
  Status copyOut(void* to, const void* from, size_t bytes) {
    return select().and_then(
        [&] { return cann_.call(cann_.copy, to, bytes, from, bytes, kDeviceToHost); });
  }

  Result<double> run(const TsWork& work) {
    const bool isTimed = work.is_timed != 0;
    const int batch = isTimed && work.cold_cache == 0 ? kWarmBatch : 1;
    const std::vector<uint64_t> tiling = tilingWithAddresses(work);
    TS_TRY(reserve(tiling_, 8 * tiling.size()));
    TS_TRY(copyIn(tiling_.address, tiling.data(), 8 * tiling.size()));
    if (isTimed) TS_TRY(reserve(sweep_, 2 * l2Bytes_));
    const bool clears = std::ranges::any_of(
        stepsOf(work), [](const TsStep& step) { return step.kernel == nullptr; });
    if (!zero_ && compiler_ && (isTimed || clears))
      zero_ = build(kZeroSource, {.entry = kZeroEntry, .parameters = 1});
    // A batch is preceded by one run that warms the cache.
    const std::deque<VendorCall> calls =
        TS_TRY(prepareVendorCalls(work, batch > 1 ? batch + 1 : 1));
    auto nextCall = calls.begin();

    const Status queued = isTimed ? enqueueTimed(work, batch, !calls.empty(), nextCall)
                                  : enqueue(work, true, nextCall);
    // Also after a failure: what was queued must end before its arguments are destroyed.
    TS_TRY(cann_.call(cann_.synchronise, stream_, kStreamTimeoutMs));
    TS_TRY(queued);
    float milliseconds = 0;
    if (isTimed) TS_TRY(cann_.call(cann_.elapsedMs, &milliseconds, start_, end_));
    return 1000.0 * milliseconds / batch;
  }

 private:
  struct Buffer {
    void* address = nullptr;
    size_t bytes = 0;
  };
  struct Binary {
    /// CANN reads these until the binary is unloaded.
    std::string bytes;
    Handle handle = nullptr;
  };
  using NextCall = std::deque<VendorCall>::const_iterator;

  Npu(const Cann& cann, int32_t index) : cann_(cann), index_(index) { ++openCount; }

  /// The thread is bound to one NPU at a time.
  Status select() {
    if (selected != index_) TS_TRY(cann_.call(cann_.setDevice, index_));
    selected = index_;
    isSet_ = true;
    return {};
  }

  int64_t attribute(int which) const {
    int64_t value = 0;
    return cann_.deviceInfo.address != nullptr &&
                   cann_.call(cann_.deviceInfo, static_cast<uint32_t>(index_), which, &value)
               ? value
               : 0;
  }

  Status identify() {
    TS_TRY(select());
    const char* name = cann_.socName.address();
    if (name == nullptr)
      return fail(Errc::NoNpu,
                  "aclrtGetSocName gives no name, so CANN has no driver; see `npu-smi info`");
    soc_ = name;
    const int64_t architecture = architectureOf(soc_);
    if (architecture == kArchitecture950 && !cann_.isAtLeast(9, 1)) {
      return fail(Errc::NoCann, "CANN is {}, but the {} needs 9.1 or later", cann_.version, soc_);
    }
    cores_ = attribute(architecture != 0 ? kVectorCores : kAiCores);
    if (cores_ == 0) cores_ = findSoc(soc_).value_or(Soc()).cores;
    const int64_t l2Bytes = attribute(kL2Bytes);
    l2Bytes_ = l2Bytes > 0 ? l2Bytes : kLargestL2Bytes;
    if (architecture != 0 && cann_.launchesKernels) compiler_.emplace(cann_, architecture);
    vendor_ = VendorLibrary::open();
    model_ = soc_ + ", " + std::to_string(cores_) + " cores" + (cann_.isMock ? " (a mock)" : "");
    driver_ = driverVersion();
    toolchain_ = "CANN " + cann_.version + ", " + (compiler_ ? compiler_->name() : "no compiler") +
                 (vendor_ ? ", aclnn" : ", no aclnn");
    lockName_ = (cann_.isMock ? "mock-ascend-" + hashOf(Cann::home().string()).substr(0, 8) + "-"
                              : "ascend-") +
                physicalNumberOf(index_);
    TS_TRY(cann_.call(cann_.createStream, &stream_));
    TS_TRY(cann_.call(cann_.createEvent, &start_, kTimeLineEvent));
    TS_TRY(cann_.call(cann_.createEvent, &end_, kTimeLineEvent));
    hasBeenUsed = true;
    return {};
  }

  Result<Kernel> build(const std::string& source, const TsCode& code) {
    Result<Kernel> kernel = loadCompiled(TS_TRY(compiler_->compile(source, code)), source, code);
    // No sample of the vendor loads a cube kernel from aclrtc, so that may well be refused.
    if (kernel || !Compiler::usesCube(source) || kernel.error().code == Errc::DeviceFault)
      return kernel;
    const Message why("CANN does not load what aclrtc made: {}", kernel.error().message);
    return loadCompiled(TS_TRY(compiler_->compileWithBisheng(source, code, why)), source, code);
  }

  Result<Kernel> loadCompiled(const Compiler::Output& output, const std::string& source,
                              const TsCode& code) {
    Kernel kernel{
        .parameters = code.parameters, .usesSimt = Compiler::usesSimt(source), .log = output.log};
    TS_TRY(select());
    if (output.isSharedObject) {
      TS_TRY(TS_TRY(Library::open(output.file)).bind(Compiler::kLauncher, kernel.launcher));
      return kernel;
    }
    std::ostringstream bytes;
    bytes << TS_TRY(openFile(output.file)).rdbuf();
    Binary& binary = binaries_.emplace_back(Binary{bytes.str()});
    const auto loadAs = [&](Option kind) {
      const Options options{&kind, 1};
      return cann_.call(cann_.loadBinary, binary.bytes.data(), binary.bytes.size(), &options,
                        &binary.handle);
    };
    const bool isMixed = Compiler::isMixed(source);
    const bool isCubeOnly = Compiler::usesCube(source) && !isMixed;
    Status loaded = loadAs(isMixed      ? kAiCoreBinary
                           : isCubeOnly ? kCubeCoreBinary
                                        : kVectorCoreBinary);
    if (!loaded && isCubeOnly) loaded = loadAs(kAiCoreBinary);
    if (!loaded) binaries_.pop_back();
    TS_TRY(loaded);
    TS_TRY(cann_.call(cann_.findFunction, binary.handle, code.entry, &kernel.function));
    return kernel;
  }

  Status reserve(Buffer& buffer, size_t bytes) {
    if (bytes <= buffer.bytes) return {};
    release(std::exchange(buffer, {}).address);
    buffer.address = TS_TRY(allocate(bytes));
    buffer.bytes = bytes;
    return {};
  }

  /// An executor serves one run, and making it must stay out of the timed span.
  Result<std::deque<VendorCall>> prepareVendorCalls(const TsWork& work, int runs) {
    std::deque<VendorCall> calls;
    for (int i = 0; i < runs; ++i) {
      for (const TsStep& step : stepsOf(work)) {
        if (step.kernel == nullptr || kernelOf<Kernel>(step).vendorFunction.empty()) continue;
        calls.push_back(TS_TRY(
            VendorCall::prepare(cann_, *vendor_, kernelOf<Kernel>(step).vendorFunction, work)));
        TS_TRY(reserve(workspace_, calls.back().workspaceBytes()));
      }
    }
    return calls;
  }

  /// Where our kernel does not compile, none of ours do, and only the vendor's are run.
  Status enqueueZeroing(void* memory, size_t bytes) {
    if (bytes == 0) return {};
    if (!zero_ || !*zero_) return cann_.call(cann_.setAsync, memory, bytes, 0, bytes, stream_);
    const int64_t blocks = std::clamp<int64_t>(static_cast<int64_t>(bytes) / kZeroChunkBytes, 1,
                                               std::max<int64_t>(cores_, 1));
    return launch(**zero_, {.blocks = blocks}, {memory, static_cast<std::byte*>(memory) + bytes});
  }

  /// Having the vector cores write twice the size of L2 evicts the tensors, and lets the host run
  /// ahead. What a vendor's launch clears is for our check, not for its kernel, so it is not timed.
  Status enqueueTimed(const TsWork& work, int batch, bool isVendors, NextCall& nextCall) {
    for (const TsStep& step : stepsOf(work)) {
      if (isVendors && step.kernel == nullptr) TS_TRY(enqueueZeroing(step.clear, step.clear_bytes));
    }
    for (int i = 0; i < (batch > 1 ? kSweepsAheadOfBatch : 1); ++i)
      TS_TRY(enqueueZeroing(sweep_.address, sweep_.bytes));
    if (batch > 1) TS_TRY(enqueue(work, !isVendors, nextCall));
    TS_TRY(cann_.call(cann_.recordEvent, start_, stream_));
    for (int i = 0; i < batch; ++i) TS_TRY(enqueue(work, !isVendors, nextCall));
    return cann_.call(cann_.recordEvent, end_, stream_);
  }

  Status enqueue(const TsWork& work, bool withClearing, NextCall& nextCall) {
    for (const TsStep& step : stepsOf(work)) {
      if (step.kernel == nullptr) {
        if (withClearing) TS_TRY(enqueueZeroing(step.clear, step.clear_bytes));
      } else if (const auto& kernel = kernelOf<Kernel>(step); kernel.vendorFunction.empty()) {
        TS_TRY(launch(kernel, step, argumentsOf(work, kernel.parameters, tiling_.address)));
      } else {
        TS_TRY((nextCall++)->enqueue(workspace_.address, stream_));
      }
    }
    return {};
  }

  Status launch(const Kernel& kernel, const TsStep& step, std::vector<void*> arguments) {
    const auto blocks = static_cast<uint32_t>(step.blocks);
    const auto ubBytes = static_cast<uint32_t>(step.scratch_bytes);
    if (kernel.launcher != nullptr) {
      // The stub that bisheng generates returns nothing, so the runtime is asked how it went.
      const auto takeLastError = [&] {
        return cann_.lastError.address != nullptr ? cann_.lastError.address(kThreadLevel) : 0;
      };
      takeLastError();
      kernel.launcher(blocks, ubBytes, stream_, arguments.data());
      return cann_.check("the launch through bisheng", takeLastError());
    }
    Handle packed = nullptr;
    TS_TRY(cann_.call(cann_.beginArguments, kernel.function, &packed));
    for (void*& argument : arguments) {
      Handle parameter = nullptr;
      TS_TRY(cann_.call(cann_.appendArgument, packed, static_cast<void*>(&argument), sizeof(void*),
                        &parameter));
    }
    TS_TRY(cann_.call(cann_.endArguments, packed));
    // UB that SIMT code does not declare serves as its data cache.
    Option declared{kDynamicUbAttribute, {ubBytes}};
    Options config{&declared, 1};
    return cann_.call(cann_.launch, kernel.function, blocks, stream_,
                      kernel.usesSimt ? &config : nullptr, packed, nullptr);
  }

  static inline int32_t selected = -1;
  static inline int openCount = 0;
  static inline bool hasBeenUsed = false;

  const Cann& cann_;
  int32_t index_;
  Profiler profiler_{cann_, index_};
  bool isSet_ = false;
  std::string soc_, model_, driver_, toolchain_, lockName_;
  int64_t cores_ = 0;
  size_t l2Bytes_ = 0;
  std::optional<Compiler> compiler_;
  Result<VendorLibrary> vendor_;
  Handle stream_ = nullptr;
  Handle start_ = nullptr;
  Handle end_ = nullptr;
  Buffer sweep_, tiling_, workspace_;
  std::deque<Binary> binaries_;
  std::map<std::string, Kernel> kernels_;
  std::map<std::string, Error> failures_;
  /// Built when it is first needed.
  std::optional<Result<Kernel>> zero_;
};

}  // namespace
}  // namespace tilescope::ascend

const TsBackend* tilescope_backend() { return tilescope::BackendOf<tilescope::ascend::Npu>::get(); }

const TsBackendExtensions* tilescope_backend_extensions() {
  return tilescope::BackendOf<tilescope::ascend::Npu>::getModelExtensions();
}
