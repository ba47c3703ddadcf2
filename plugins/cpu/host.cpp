#include "cpu/host.h"

#include <hwy/targets.h>
#include <sys/mman.h>
#include <sys/utsname.h>

#if HWY_ARCH_X86
#include <cpuid.h>
#endif

#include <algorithm>
#include <cstring>
#include <fstream>
#include <vector>

namespace tilescope {

void* allocateAligned(size_t bytes) {
  constexpr size_t kAlignment = 128;
  // With small pages, a pass over a large tensor would mostly measure the address translation.
  constexpr size_t kHugePageBytes = 2 << 20;
  const bool isLarge = bytes >= kHugePageBytes / 2;
  void* memory = nullptr;
  const size_t reserved =
      isLarge ? (bytes + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes : bytes;
  if (posix_memalign(&memory, isLarge ? kHugePageBytes : kAlignment,
                     std::max<size_t>(reserved, 1)) != 0)
    return nullptr;
  if (isLarge) madvise(memory, reserved, MADV_HUGEPAGE);
  return memory;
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

Result<std::string> chooseInstructionSet() {
#ifdef HWY_COMPILE_ONLY_STATIC
  const std::vector<int64_t> targets = {HWY_STATIC_TARGET};
#else
  const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
#endif
  const char* wanted = std::getenv("TILESCOPE_CPU_TARGET");
  if (wanted == nullptr) return hwy::TargetName(targets.front());
  for (const int64_t target : targets) {
    if (strcasecmp(hwy::TargetName(target), wanted) != 0) continue;
#ifndef HWY_COMPILE_ONLY_STATIC
    hwy::DisableTargets(target - 1);  // Better targets have lower bits.
#endif
    return hwy::TargetName(target);
  }
  return fail(Errc::UnknownDevice, "this CPU lacks {}, which TILESCOPE_CPU_TARGET asks for",
              wanted);
}

void evict(const std::byte* line) {
#if HWY_ARCH_X86
  // The older instruction waits for each line in turn.
  static const bool kHasUnordered = [] {
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) != 0 && (ebx & bit_CLFLUSHOPT) != 0;
  }();
  if (kHasUnordered) {
    asm volatile("clflushopt (%0)" : : "r"(line) : "memory");
  } else {
    __builtin_ia32_clflush(line);
  }
#else
  asm volatile("dc civac, %0" : : "r"(line) : "memory");
#endif
}

}  // namespace tilescope
