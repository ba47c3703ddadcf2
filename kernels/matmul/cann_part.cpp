// Step 1 of CANN's tiler: cutting C among the cores.

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "kernels/matmul/formulas.h"

namespace tilescope::matmul {
namespace {

/// The size that CANN would rather have, since it has many divisors.
int64_t roundedUp(int64_t size) {
  if (size < 16) return size;
  return size == 16 || size > 1024 ? 2048 : static_cast<int64_t>(std::bit_ceil<uint64_t>(size));
}

/// The most divisors that any divisor of `size` between the limits has.
int64_t richness(int64_t size, int64_t low, int64_t high) {
  int64_t most = 0;
  for (int64_t divisor = low; divisor <= high; ++divisor) {
    if (size % divisor != 0) continue;
    int64_t count = 0;
    for (int64_t each = 1; each <= divisor; ++each) count += divisor % each == 0 ? 1 : 0;
    most = std::max(most, count);
  }
  return most;
}

bool isSmooth(int64_t size) {
  if (size <= 8) return true;
  const int64_t small = richness(size, 1, 64);
  return small > 2 && (size <= 128 || small + richness(size, 65, 128) > 4);
}

/// One of `parts` shares of `size`, moved to where base blocks can divide it.
int64_t smoothShare(int64_t size, int64_t parts) {
  const int64_t goal = ceilDiv(roundedUp(size), parts);
  int64_t share = ceilDiv(size, parts);
  while (share != goal && !isSmooth(share)) share += share < goal ? 1 : -1;
  return share;
}

/// Parts down and across C.
struct Grid {
  int64_t down, across;
  int64_t loops = 0, load = 0;
  /// Whether its rows in memory are too short to copy well, or long enough.
  bool isThin = false, isWide = false;

  int64_t cores() const { return down * across; }
};

class GridSearch {
 public:
  GridSearch(const Problem& problem, int64_t cores)
      : problem_(problem), whole_(Fractals::of(problem)), cores_(cores) {}

  Grid run() const {
    // In float, as CANN computes it.
    const auto cores = static_cast<float>(cores_);
    const float ideal =
        std::sqrt(static_cast<float>(whole_.m) / static_cast<float>(whole_.n) * cores);
    const auto down = static_cast<int64_t>(std::ceil(ideal));
    const auto across = static_cast<int64_t>(std::ceil(cores / ideal));
    const std::set<int64_t> downs = countsFor(whole_.m, {down, cores_ / across});
    std::optional<Grid> best;
    for (const int64_t columns : countsFor(whole_.n, {across, cores_ / down})) {
      for (const int64_t rows : downs) {
        if (rows * columns < 1 || rows * columns > cores_) continue;
        const Grid grid = score(rows, columns);
        if (!best || replaces(grid, *best)) best = grid;
      }
    }
    return best.value_or(Grid{1, 1});
  }

 private:
  std::set<int64_t> countsFor(int64_t size, std::set<int64_t> counts) const {
    for (int64_t count = 1; count <= std::min(cores_, size); ++count) {
      if (size % count == 0 || roundedUp(size) % count == 0 || cores_ % count == 0)
        counts.insert(count);
    }
    return counts;
  }

  Grid score(int64_t down, int64_t across) const {
    const int64_t rows = ceilDiv(whole_.m, down);
    const int64_t columns = ceilDiv(whole_.n, across);
    const bool isWideInB = problem_.transposesB || columns >= 16;
    const bool isWideInA = !problem_.transposesA || rows >= 16;
    return {down,
            across,
            loopsOf(rows, columns),
            loadOf(down, across),
            (!isWideInB && whole_.n >= 16) || (!isWideInA && whole_.m >= 16),
            down * across > 1 && isWideInA && isWideInB};
  }

  /// How many base blocks a part would have, by a guess at their size.
  int64_t loopsOf(int64_t rows, int64_t columns) const {
    int64_t n = std::min<int64_t>(columns, 16);
    int64_t m = std::min({rows, 128 / n, int64_t{64}});
    n = std::min({columns, 128 / m, int64_t{64}});
    m = std::min({rows, 128 / n, int64_t{64}});
    return ceilDiv(rows, m) * ceilDiv(columns, n) *
           ceilDiv(whole_.k, std::min({64 / m, 64 / n, whole_.k}));
  }

  /// What all cores would read, by a guess at what stays in L1.
  int64_t loadOf(int64_t down, int64_t across) const {
    const int64_t rows = ceilDiv(whole_.m, down);
    const int64_t columns = ceilDiv(whole_.n, across);
    const int64_t n = std::min<int64_t>(columns, 16);
    const int64_t m = std::min({rows, int64_t{16}, 128 / n});
    const int64_t k = std::min({64 / m, 64 / n, whole_.k});
    const int64_t strip = kFractalBytes * whole_.k;
    const auto fits = [](int64_t bytes) { return bytes <= kCannL1Bytes; };
    const auto keepingA = [&](int64_t kept) {
      return whole_.m * across + whole_.n * ceilDiv(whole_.m, kept);
    };
    const auto keepingB = [&](int64_t kept) {
      return whole_.n * down + whole_.m * ceilDiv(whole_.n, kept);
    };
    if (fits(std::min({rows + columns, rows + 2 * n, columns + 2 * m}) * strip))
      return whole_.m * across + whole_.n * down;
    const bool holdsA = fits(2 * m * strip + 1024 * n * k);
    const bool holdsB = fits(2 * n * strip + 1024 * m * k);
    if (!holdsA && !holdsB)
      return whole_.m * ceilDiv(whole_.n, n) + whole_.n * ceilDiv(whole_.m, m);
    if (fits(2 * (m + n) * strip)) {
      return std::min(keepingA(m * ceilDiv(kCannL1Bytes - 2 * n * strip, 2 * m * strip)),
                      keepingB(n * ceilDiv(kCannL1Bytes - 2 * m * strip, 2 * n * strip)));
    }
    // CANN adds in 32 bits, which real shapes overflow.
    const auto seemsToFit = [&](uint64_t strips, uint64_t rest) {
      return fits(static_cast<int32_t>(strips * strip + rest));
    };
    return std::min(holdsA || seemsToFit(rows, 1024 * n * k) ? keepingA(m) : INT64_MAX,
                    holdsB || seemsToFit(whole_.n * ceilDiv(whole_.m, m), 1024 * m * k)
                        ? keepingB(n)
                        : INT64_MAX);
  }

  bool replaces(const Grid& grid, const Grid& best) const {
    if (!problem_.transposesB || problem_.transposesA) {
      if (grid.isThin && best.isWide) return false;
      if (!grid.isThin && !best.isWide) return true;
    }
    // A smaller load wins even with more loops, so the order of the visits matters.
    return grid.loops < best.loops || (grid.loops == best.loops && grid.cores() > best.cores()) ||
           (grid.cores() == best.cores() && grid.load < best.load);
  }

  const Problem& problem_;
  Fractals whole_;
  int64_t cores_;
};

}  // namespace

Part choosePart(const Problem& problem, int64_t cores) {
  const Fractals whole = Fractals::of(problem);
  if (cores == 1) {
    return {{smoothShare(whole.m, 1), smoothShare(whole.n, 1), smoothShare(whole.k, 1)},
            problem.m,
            problem.n,
            1,
            "one core takes all of C"};
  }
  Fractals size = {std::min<int64_t>(whole.m, 32), std::min<int64_t>(whole.n, 32), whole.k};
  Message reason = "the matrices are too small to share";
  if (whole.m * whole.n > std::min<int64_t>(cores, 128) ||
      std::max(whole.m, whole.n) * whole.k > 128) {
    const Grid grid = GridSearch(problem, cores).run();
    size = {smoothShare(whole.m, grid.down), smoothShare(whole.n, grid.across), whole.k};
    if (ceilDiv(whole.m, size.m) * ceilDiv(whole.n, size.n) > cores)
      size = {ceilDiv(whole.m, grid.down), ceilDiv(whole.n, grid.across), whole.k};
    reason = {
        "of the grids on {} cores that keep rows long, {} × {} needs the fewest base blocks on a "
        "core, about {}",
        cores, grid.down, grid.across, grid.loops};
  }
  const int64_t down = ceilDiv(whole.m, size.m);
  const int64_t across = ceilDiv(whole.n, size.n);
  return {size, ceilDiv(kFractalLines * whole.m, down), ceilDiv(kFractalLines * whole.n, across),
          down * across, reason};
}

}  // namespace tilescope::matmul
