// Step 2 of CANN's tiler: the base block.

#include <algorithm>
#include <bit>
#include <set>

#include "kernels/matmul/formulas.h"

namespace tilescope::matmul {
namespace {

/// The fractals that L0A or L0B holds.
constexpr int64_t kL0Fractals = 128;

using Descending = std::set<int64_t, std::greater<>>;

/// Adds two divisors: the smallest above `target` and up to `limit`, then the largest others.
void addDivisorsNear(int64_t size, int64_t target, int64_t limit, Descending& sizes) {
  int found = 0;
  const auto consider = [&](int64_t divisor) {
    if (size % divisor != 0) return;
    sizes.insert(divisor);
    ++found;
  };
  for (int64_t divisor = target + 1; divisor <= limit && found < 1; ++divisor) consider(divisor);
  for (int64_t divisor = target; divisor >= 1 && found < 2; --divisor) consider(divisor);
}

int64_t powerOfTwoIn(int64_t size) {
  return static_cast<int64_t>(std::bit_floor<uint64_t>(std::min<int64_t>(size, 4096)));
}

struct BlockAxis {
  int64_t extent, cap;
  std::optional<int64_t> fixed;
  /// The bias table bounds N, and int8 needs it even.
  int64_t mostWanted = INT64_MAX, multiple = 1;

  Descending sizesNear(int64_t target, int64_t limit) const {
    if (fixed) return {*fixed / kFractalLines};
    Descending divisors;
    for (const int64_t size : {extent, powerOfTwoIn(extent)})
      addDivisorsNear(size, std::min(target, mostWanted), std::min(limit, mostWanted), divisors);
    Descending sizes;
    for (const int64_t divisor : divisors) sizes.insert(alignUp(divisor, multiple));
    return sizes;
  }
};

struct ScoredBlock {
  BaseBlock block;
  /// Whether L1 can deliver it as fast as the cube multiplies it.
  bool isFed;
  int64_t traffic, work;

  bool beats(const ScoredBlock& best) const {
    if (isFed != best.isFed) return isFed;
    if (traffic != best.traffic) return traffic < best.traffic;
    if (work == best.work) return block.moves() < best.block.moves();
    return work > best.work &&
           work * block.size.m * block.size.n >= best.work * best.block.size.m * best.block.size.n;
  }
};

class BlockSearch {
 public:
  BlockSearch(const Problem& problem, const Part& part, const FixedSplit& fixed)
      : problem_(problem),
        part_(part.size),
        buffersA_(fixed.m > 1024 ? 1 : 2),
        buffersB_(fixed.n > 1024 ? 1 : 2),
        m_{part_.m, kL0Fractals / buffersA_, fixed.m},
        n_{alignUp(part_.n, problem.isInt8() ? 2 : 1), kL0Fractals / buffersB_, fixed.n,
           problem.biasBytes() > 0 ? 16 : INT64_MAX, problem.isInt8() ? 2 : 1} {}

  std::optional<ScoredBlock> run() && {
    search(n_, m_);
    if (!best_) search(m_, n_);
    return std::move(best_);
  }

 private:
  void search(const BlockAxis& outer, const BlockAxis& inner) {
    for (const int64_t first : outer.sizesNear(11, 64)) {
      if (first > std::min(outer.extent, outer.cap)) continue;
      const int64_t room = std::min(kL0Fractals / first, inner.cap);
      for (const int64_t second : inner.sizesNear(room, room)) {
        if (second > std::min({room, inner.extent, outer.cap})) continue;
        searchDepths(&outer == &m_ ? first : second, &outer == &m_ ? second : first);
      }
    }
  }

  void searchDepths(int64_t m, int64_t n) {
    const int64_t deepest = std::min(m_.cap / m, n_.cap / n);
    Descending depths;
    addDivisorsNear(part_.k, deepest, deepest, depths);
    addDivisorsNear(powerOfTwoIn(part_.k), deepest, 64, depths);
    for (const int64_t k : depths) {
      if (k > deepest || !isAllowed({m, n, k})) continue;
      const ScoredBlock scored = score({m, n, k});
      if (!best_ || scored.beats(*best_)) best_ = scored;
    }
  }

  bool isAllowed(const Fractals& size) const {
    const auto [m, n, k] = size;
    if (problem_.isFloat32() &&
        std::max(m * alignUp(k, pairingOfA(problem_)), n * alignUp(k, pairingOfB(problem_))) > 64)
      return false;
    if (problem_.isInt8() && k * std::max(alignUp(m, problem_.transposesA ? 2 : 1),
                                          alignUp(n, problem_.transposesB ? 1 : 2)) >
                                 64)
      return false;
    const int64_t wide = problem_.isFloat32() ? 8 : 16;
    return n_.fixed || n >= wide || part_.n < wide;
  }

  ScoredBlock score(const Fractals& size) const {
    const auto [m, n, k] = size;
    const int64_t readsOfB = ceilDiv(part_.m, m) * part_.n;
    const int64_t readsOfA = ceilDiv(part_.n, n) * part_.m;
    int64_t traffic = readsOfA + readsOfB;
    if (k >= part_.k) traffic = std::min(part_.n + readsOfA, part_.m + readsOfB);
    if (std::min(part_.m, part_.n) * part_.k <= kL0Fractals) traffic = part_.m + part_.n;
    const int64_t loadCycles = std::max<int64_t>(6, 2 * m * k) + std::max<int64_t>(6, 4 * n * k);
    return {{size, buffersA_, buffersB_}, loadCycles < m * n * k, traffic, m * n * k};
  }

  const Problem& problem_;
  Fractals part_;
  int64_t buffersA_, buffersB_;
  BlockAxis m_, n_;
  std::optional<ScoredBlock> best_;
};

}  // namespace

std::optional<BaseBlock> chooseBaseBlock(const Problem& problem, const Part& part,
                                         const FixedSplit& fixed) {
  std::optional<ScoredBlock> best = BlockSearch(problem, part, fixed).run();
  if (!best) return std::nullopt;
  best->block.reason = best->isFed ? Message(
                                         "of the blocks that L1 can feed at the cube's pace, this "
                                         "reads the least, and then does the most at once")
                                   : Message(
                                         "L1 can feed no block of this part at the cube's pace; "
                                         "this reads the least, and then does the most at once");
  return best->block;
}

}  // namespace tilescope::matmul
