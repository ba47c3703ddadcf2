// Prints, as JSON, the most float32 arithmetic that all cores together do in a second.

#include <fmt/format.h>
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "cpu/block_pool.h"

namespace tilescope {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;

// More than the multiply-adds that a core has under way at once.
constexpr size_t kChains = 12;
constexpr int64_t kSteps = 2'000'000;

HWY_NOINLINE float multiplyAndAdd(float seed) {
  const Floats d;
  hn::Vec<Floats> sums[kChains];
  for (auto& sum : sums) sum = hn::Set(d, ++seed);
  const auto factor = hn::Set(d, 1 / seed);
  for (int64_t step = 0; step < kSteps; ++step) {
#pragma GCC unroll 12
    for (auto& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  float total = 0;
  for (const auto& sum : sums) total += hn::GetLane(sum);
  return total;
}

}  // namespace
}  // namespace tilescope

int main() {
  using namespace tilescope;
  BlockPool pool;
  std::vector<float> results(pool.threads());
  const double flops =
      2.0 * kSteps * kChains * static_cast<double>(hn::Lanes(Floats()) * pool.threads());
  double best = 0;
  for (int round = 0; round < 50; ++round) {
    const auto start = std::chrono::steady_clock::now();
    pool.run(std::ssize(results), [&](int64_t block, size_t /*thread*/) {
      results[block] = multiplyAndAdd(results[block] + 1);
    });
    best = std::max(best, flops / std::chrono::duration<double, std::nano>(
                                      std::chrono::steady_clock::now() - start)
                                      .count());
  }
  fmt::print("{{\"gflops\": {:.1f}}}\n", best);
}
