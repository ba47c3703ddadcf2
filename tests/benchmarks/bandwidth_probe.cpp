// Prints, as JSON, how fast all cores read, write and copy so many bytes: in GB/s, by the best of
// several ways each. A copy counts its bytes twice.

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <vector>

#include "cpu/block_pool.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "benchmarks/bandwidth_probe.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<uint8_t, 64>;

void readAll(uint8_t* to, const uint8_t* from, size_t bytes) {
  auto all = hn::Zero(Bytes());
  for (size_t at = 0; at < bytes; at += hn::Lanes(Bytes())) {
    all = hn::Xor(all, hn::Load(Bytes(), from + at));
  }
  hn::Store(all, Bytes(), to);
}

/// Not zeros, which some processors move without their bytes.
void streamPattern(uint8_t* to, const uint8_t* /*from*/, size_t bytes) {
  for (size_t at = 0; at < bytes; at += hn::Lanes(Bytes()))
    hn::Stream(hn::Iota(Bytes(), 1), Bytes(), to + at);
  hwy::FlushStream();
}

void storePattern(uint8_t* to, const uint8_t* /*from*/, size_t bytes) {
  for (size_t at = 0; at < bytes; at += hn::Lanes(Bytes()))
    hn::Store(hn::Iota(Bytes(), 1), Bytes(), to + at);
}

void streamCopy(uint8_t* to, const uint8_t* from, size_t bytes) {
  for (size_t at = 0; at < bytes; at += hn::Lanes(Bytes())) {
    hn::Stream(hn::Load(Bytes(), from + at), Bytes(), to + at);
  }
  hwy::FlushStream();
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
namespace {

HWY_EXPORT(readAll);
HWY_EXPORT(streamPattern);
HWY_EXPORT(storePattern);
HWY_EXPORT(streamCopy);

using Pass = void (*)(uint8_t* to, const uint8_t* from, size_t bytes);

uint8_t* allocate(size_t bytes) {
  constexpr size_t kHugePageBytes = 2 << 20;
  const size_t whole = (bytes / kHugePageBytes + 1) * kHugePageBytes;
  void* memory = std::aligned_alloc(kHugePageBytes, whole);
  madvise(memory, whole, MADV_HUGEPAGE);
  return static_cast<uint8_t*>(std::memset(memory, 1, whole));
}

/// By the median of some runs.
double rateOf(std::initializer_list<Pass> ways, size_t bytes) {
  constexpr size_t kRuns = 7;
  static BlockPool pool;
  static uint8_t* const kTo = allocate(bytes);
  static const uint8_t* const kFrom = allocate(bytes);
  const size_t share = bytes / pool.threads() / 64 * 64;
  double best = 0;
  for (const Pass pass : ways) {
    std::vector<double> rates;
    while (rates.size() < kRuns) {
      const auto start = std::chrono::steady_clock::now();
      pool.run(static_cast<int64_t>(pool.threads()), [&](int64_t block, size_t /*thread*/) {
        pass(kTo + block * share, kFrom + block * share, share);
      });
      const std::chrono::duration<double, std::nano> took =
          std::chrono::steady_clock::now() - start;
      rates.push_back(static_cast<double>(share * pool.threads()) / took.count());
    }
    std::ranges::sort(rates);
    best = std::max(best, rates[kRuns / 2]);
  }
  return best;
}

void report(size_t bytes) {
  const Pass set = [](uint8_t* to, const uint8_t* /*from*/, size_t count) {
    std::memset(to, 0x5a, count);
  };
  const Pass copy = [](uint8_t* to, const uint8_t* from, size_t count) {
    std::memcpy(to, from, count);
  };
  fmt::print(
      R"({{"read": {:.2f}, "write": {:.2f}, "copy": {:.2f}}})",
      rateOf({HWY_DYNAMIC_DISPATCH(readAll)}, bytes),
      rateOf({set, HWY_DYNAMIC_DISPATCH(storePattern), HWY_DYNAMIC_DISPATCH(streamPattern)}, bytes),
      2 * rateOf({copy, HWY_DYNAMIC_DISPATCH(streamCopy)}, bytes));
}

}  // namespace
}  // namespace tilescope

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  tilescope::report(std::stoull(argv[1]));
}
#endif
