// An NVIDIA GPU as a device. Its multiprocessors are the SoC's cores, and a block's shared memory
// is its UB.

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <iterator>
#include <map>

#include "base/files.h"
#include "common/backend.h"
#include "cuda/driver.h"
#include "cuda/nvrtc.h"

namespace tilescope::cuda {
namespace {

enum Attribute {
  kMultiprocessors = 16,
  kL2Bytes = 38,
  kMajorCapability = 75,
  kMinorCapability = 76,
  kMostSharedBytes = 97
};
constexpr int kMostDynamicSharedBytes = 8;
constexpr unsigned kMappedToDevice = 2;
constexpr unsigned kWaitUntilEqual = 1;
constexpr int64_t kMostThreads = 1024;

class Gpu {
 public:
  struct Kernel {
    Handle function = nullptr;
    size_t parameters = 0;
    std::string log;
  };

  static Result<int32_t> count() {
    if (!Driver::get()) return Failure(Driver::get().error());
    int devices = 0;
    TS_TRY(Driver::get()->call(Driver::get()->deviceCount, &devices));
    if (devices == 0) return fail(Errc::NoDevice, "the NVIDIA driver sees no GPU");
    return devices;
  }

  static Result<std::unique_ptr<Gpu>> open(int32_t index) {
    if (const int32_t devices = TS_TRY(count()); index >= devices) {
      return fail(Errc::NoDevice, "there is no cuda:{}; the driver sees {} GPUs", index, devices);
    }
    auto gpu = std::make_unique<Gpu>(*Driver::get());
    TS_TRY(gpu->identify(index));
    return gpu;
  }

  explicit Gpu(const Driver& driver) : cuda_(driver) {}
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  /// All else goes with the context.
  ~Gpu() {
    if (context_ != nullptr) cuda_.releaseContext.address(device_);
  }

  TsDeviceInfo info() const {
    return {.model = model_.c_str(),
            .driver = driver_.c_str(),
            .toolchain = nvrtc_.name().c_str(),
            .soc = soc_.c_str(),
            .cores = figures_.at(kMultiprocessors),
            .ub_bytes = figures_.at(kMostSharedBytes),
            .language = "cuda",
            .code_suffix = ".cu",
            .lock_name = lockName_.c_str(),
            .measures_time = cuda_.isMock ? 0 : 1};
  }

  Result<const Kernel*> load(const TsCode& code) {
    if (code.path == nullptr) return fail(Errc::Unsupported, "a GPU has no operator library here");
    const std::string key = keyOf(code);
    if (const auto known = kernels_.find(key); known != kernels_.end()) return &known->second;
    const Compiled compiled = TS_TRY(nvrtc_.compile(TS_TRY(sourceOf(code)), capability()));
    std::ifstream file = TS_TRY(openFile(compiled.file));
    const std::string cubin(std::istreambuf_iterator<char>(file), {});
    TS_TRY(enter());
    Handle module = nullptr;
    TS_TRY(cuda_.call(cuda_.loadModule, &module, cubin.c_str()));
    Kernel kernel{nullptr, code.parameters, compiled.log};
    if (!cuda_.call(cuda_.functionOf, &kernel.function, module, code.entry)) {
      return fail(Errc::NoSymbol, "the kernel has no extern \"C\" __global__ function named {}",
                  code.entry);
    }
    return &(kernels_[key] = std::move(kernel));
  }

  Result<void*> allocate(size_t bytes) {
    TS_TRY(enter());
    void* memory = nullptr;
    TS_TRY(cuda_.call(cuda_.allocate, &memory, std::max<size_t>(bytes, 1)));
    return memory;
  }

  void release(void* memory) {
    if (enter()) cuda_.release.address(memory);
  }

  Status copyIn(void* to, const void* from, size_t bytes) {
    TS_TRY(enter());
    TS_TRY(cuda_.call(cuda_.copyIn, to, from, bytes));
    // From pageable memory, the copy may still be under way.
    return cuda_.call(cuda_.synchronise);
  }

  Status copyOut(void* to, const void* from, size_t bytes) {
    TS_TRY(enter());
    return cuda_.call(cuda_.copyOut, to, from, bytes);
  }

  Result<double> run(const TsWork& work) {
    TS_TRY(enter());
    TS_TRY(prepare(work));
    if (work.is_timed == 0) {
      TS_TRY(enqueue(work));
      return cuda_.call(cuda_.synchronise).map([] { return 0.0; });
    }
    // The stream waits until all is queued, so that the host's launch cost stays out of the time.
    const uint32_t ticket = *gate_ + 1;
    const Status queued = enqueueTimed(work, ticket);
    std::atomic_ref(*gate_).store(ticket);
    TS_TRY(cuda_.call(cuda_.synchronise));
    TS_TRY(queued);
    float milliseconds = 0;
    TS_TRY(cuda_.call(cuda_.elapsedMilliseconds, &milliseconds, start_, stop_));
    return 1000.0 * milliseconds;
  }

 private:
  int capability() const {
    return 10 * figures_.at(kMajorCapability) + figures_.at(kMinorCapability);
  }

  Status identify(int32_t index) {
    TS_TRY(cuda_.call(cuda_.deviceAt, &device_, index));
    for (const Attribute figure :
         {kMultiprocessors, kL2Bytes, kMajorCapability, kMinorCapability, kMostSharedBytes}) {
      TS_TRY(cuda_.call(cuda_.attribute, &figures_[figure], figure, device_));
    }
    std::array<char, 256> name{};
    TS_TRY(cuda_.call(cuda_.deviceName, name.data(), static_cast<int>(name.size()) - 1, device_));
    soc_ = name.data();
    // A SoC with a slash would be taken for a file.
    std::ranges::replace(soc_, '/', '-');
    model_ = fmt::format("{}, {} multiprocessors", name.data(), figures_[kMultiprocessors]);
    int version = 0;
    TS_TRY(cuda_.call(cuda_.version, &version));
    driver_ = fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
    nvrtc_ = TS_TRY(Nvrtc::load(Nvrtc::Target{version / 1000, capability()}));
    // An index depends on CUDA_VISIBLE_DEVICES.
    std::array<uint8_t, 16> uuid{};
    TS_TRY(cuda_.call(cuda_.deviceUuid, uuid.data(), device_));
    for (const uint8_t byte : uuid) lockName_ += fmt::format("{:02x}", byte);
    return {};
  }

  /// A context takes memory, so a GPU that is only listed gets none.
  Status enter() {
    if (context_ == nullptr) TS_TRY(cuda_.call(cuda_.retainContext, &context_, device_));
    TS_TRY(cuda_.call(cuda_.setContext, context_));
    if (gateOnDevice_ != nullptr) return {};
    TS_TRY(cuda_.call(cuda_.createStream, &stream_, 0U));
    for (Handle* event : {&start_, &stop_}) TS_TRY(cuda_.call(cuda_.createEvent, event, 0U));
    void* gate = nullptr;
    TS_TRY(cuda_.call(cuda_.allocateOnHost, &gate, sizeof *gate_, kMappedToDevice));
    *(gate_ = static_cast<uint32_t*>(gate)) = 0;
    return cuda_.call(cuda_.deviceAddressOf, &gateOnDevice_, gate, 0U);
  }

  /// All that waits for the device, which would hang once the stream is held.
  Status prepare(const TsWork& work) {
    if (std::vector<uint64_t> words = tilingWithAddresses(work);
        tiling_ == nullptr || words != tilingWords_) {
      tilingWords_.clear();
      if (tiling_ != nullptr) release(std::exchange(tiling_, nullptr));
      tiling_ = TS_TRY(allocate(8 * words.size()));
      TS_TRY(copyIn(tiling_, words.data(), 8 * words.size()));
      tilingWords_ = std::move(words);
    }
    if (work.cold_cache != 0 && flushed_ == nullptr) flushed_ = TS_TRY(allocate(flushedBytes()));
    for (const TsStep& step : stepsOf(work)) {
      if (step.kernel == nullptr) continue;
      if (step.threads > kMostThreads) {
        return fail(Errc::Unsupported, "a block has {} threads at most, not {}", kMostThreads,
                    step.threads);
      }
      TS_TRY(cuda_.call(cuda_.setFunctionAttribute, kernelOf<Kernel>(step).function,
                        kMostDynamicSharedBytes, static_cast<int>(step.scratch_bytes)));
    }
    return {};
  }

  size_t flushedBytes() const { return size_t{2} * figures_.at(kL2Bytes); }

  Status enqueue(const TsWork& work) {
    for (const TsStep& step : stepsOf(work)) {
      if (step.kernel == nullptr) {
        if (step.clear_bytes > 0) TS_TRY(clear(step.clear, step.clear_bytes));
        continue;
      }
      const auto& kernel = kernelOf<Kernel>(step);
      std::vector<void*> arguments = argumentsOf(work, kernel.parameters, tiling_);
      std::vector<void*> places;
      for (void*& argument : arguments) places.push_back(static_cast<void*>(&argument));
      TS_TRY(cuda_.call(cuda_.launch, kernel.function, static_cast<unsigned>(step.blocks), 1U, 1U,
                        static_cast<unsigned>(step.threads), 1U, 1U,
                        static_cast<unsigned>(step.scratch_bytes), stream_, places.data(),
                        nullptr));
    }
    return {};
  }

  Status enqueueTimed(const TsWork& work, uint32_t ticket) {
    if (work.cold_cache != 0) TS_TRY(clear(flushed_, flushedBytes()));
    TS_TRY(cuda_.call(cuda_.waitForValue, stream_, gateOnDevice_, ticket, kWaitUntilEqual));
    TS_TRY(cuda_.call(cuda_.recordEvent, start_, stream_));
    TS_TRY(enqueue(work));
    return cuda_.call(cuda_.recordEvent, stop_, stream_);
  }

  Status clear(void* memory, size_t bytes) {
    return cuda_.call(cuda_.fill, memory, uint8_t{0}, bytes, stream_);
  }

  const Driver& cuda_;
  Nvrtc nvrtc_;
  int device_ = 0;
  std::map<Attribute, int> figures_;
  std::string soc_, model_, driver_, lockName_ = "cuda-";

  Handle context_ = nullptr, stream_ = nullptr, start_ = nullptr, stop_ = nullptr;
  uint32_t* gate_ = nullptr;
  void* gateOnDevice_ = nullptr;
  void* flushed_ = nullptr;
  void* tiling_ = nullptr;
  std::vector<uint64_t> tilingWords_;
  std::map<std::string, Kernel> kernels_;
};

}  // namespace
}  // namespace tilescope::cuda

const TsBackend* tilescope_backend() { return tilescope::BackendOf<tilescope::cuda::Gpu>::get(); }
