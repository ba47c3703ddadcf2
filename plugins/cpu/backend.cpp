// The CPU as a device: it runs the Plan of any SoC, with its blocks spread over the host's cores.

#include "common/backend.h"

#include <chrono>
#include <cstring>
#include <map>
#include <memory>

#include "common/code_cache.h"
#include "common/host_compiler.h"
#include "common/library.h"
#include "cpu/block_pool.h"
#include "cpu/host.h"

namespace tilescope {
namespace {

constexpr size_t kCacheLineBytes = 64;

#ifdef __clang__
constexpr const char* kCompiler = __VERSION__;
#else
constexpr const char* kCompiler = "GCC " __VERSION__;
#endif

class Cpu {
 public:
  struct Kernel {
    TsHostEntry entry = nullptr;
    std::string log;
  };

  static Result<std::unique_ptr<Cpu>> open(int32_t /*index*/) {
    const std::string instructionSet = TS_TRY(chooseInstructionSet());
    auto cpu = std::make_unique<Cpu>();
    cpu->toolchain_ = kCompiler + (", Highway " + instructionSet);
    return cpu;
  }

  TsDeviceInfo info() const {
    return {.model = model_.c_str(),
            .driver = driver_.c_str(),
            .toolchain = toolchain_.c_str(),
            .language = "cpp",
            .code_suffix = ".so",
            // Two workers would pin the same cores, and spoil each other's times.
            .lock_name = "cpu",
            .measures_time = 1,
            .keeps_order = 1};
  }

  Result<const Kernel*> load(const TsCode& code) {
    if (code.path == nullptr) return fail(Errc::Unsupported, "the CPU has no operator library");
    Kernel& kernel = kernels_[keyOf(code)];
    if (kernel.entry != nullptr) return &kernel;
    Compiled compiled{code.path};
    if (compiled.file.extension() != ".so") {
      // The processor's name keeps apart the caches of machines that share a home folder.
      compiled = TS_TRY(compileForHost("// " + processorName() + "\n" + TS_TRY(sourceOf(code)),
                                       {"-std=c++20", "-O3", "-march=native", "-I",
                                        Library::ownFile().parent_path() / "include"}));
    }
    kernel.log = compiled.log;
    if (!TS_TRY(Library::open(compiled.file)).bind(code.entry, kernel.entry)) {
      return fail(Errc::NoSymbol, "the kernel has no extern \"C\" TS_EXPORT function named {}",
                  code.entry);
    }
    return &kernel;
  }

  static Result<void*> allocate(size_t bytes) {
    if (void* memory = allocateAligned(bytes)) return memory;
    return fail(Errc::NoMemory, "out of memory");
  }
  static void release(void* memory) { std::free(memory); }

  static Status copyIn(void* to, const void* from, size_t bytes) {
    std::memcpy(to, from, bytes);
    return {};
  }
  static Status copyOut(void* to, const void* from, size_t bytes) {
    return copyIn(to, from, bytes);
  }

  Result<double> run(const TsWork& work) {
    for (const TsStep& step : stepsOf(work)) {
      if (!reserveScratch(step.scratch_bytes)) return fail(Errc::NoMemory, "out of memory");
    }
    prepareCaches(work);
    const auto start = std::chrono::steady_clock::now();
    for (const TsStep& step : stepsOf(work)) runStep(work, step);
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
        .count();
  }

 private:
  using Memory = std::unique_ptr<void, decltype(&std::free)>;

  bool reserveScratch(size_t bytes) {
    if (!scratch_.empty() && bytes <= scratchBytes_) return true;
    std::vector<Memory> larger;
    while (larger.size() < pool_.threads()) {
      if (!larger.emplace_back(allocateAligned(bytes), std::free)) return false;
    }
    scratch_ = std::move(larger);
    scratchBytes_ = bytes;
    return true;
  }

  /// On every thread, which also has them all awake when the clock starts.
  void prepareCaches(const TsWork& work) {
    const size_t threads = pool_.threads();
    pool_.run(static_cast<int64_t>(threads), [&](int64_t /*block*/, size_t thread) {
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
      constexpr size_t kLeastSharedBytes = 256 << 10;
      const size_t parts = step.clear_bytes < kLeastSharedBytes ? 1 : pool_.threads();
      const auto clearPart = [&](int64_t part, size_t /*thread*/) {
        const size_t begin = step.clear_bytes * part / parts;
        std::memset(static_cast<std::byte*>(step.clear) + begin, 0,
                    step.clear_bytes * (part + 1) / parts - begin);
      };
      return pool_.run(static_cast<int64_t>(parts), std::ref(clearPart));
    }
    const auto runBlock = [&](int64_t index, size_t thread) {
      const TsBlock block{index, work.tiling, work.tensors, scratch_[thread].get(), step.blocks};
      kernelOf<Kernel>(step).entry(&block);
    };
    pool_.run(step.blocks, std::ref(runBlock));
  }

  std::map<std::string, Kernel> kernels_;
  BlockPool pool_;
  std::string model_ = processorName() + ", " + std::to_string(pool_.threads()) + " threads";
  std::string driver_ = systemName();
  std::string toolchain_;
  std::vector<Memory> scratch_;  // One for each thread.
  size_t scratchBytes_ = 0;
};

}  // namespace
}  // namespace tilescope

const TsBackend* tilescope_backend() { return tilescope::BackendOf<tilescope::Cpu>::get(); }
