// Step 3 of CANN's tiler: what stays in L1, and what streams through it.

#include <algorithm>

#include "kernels/matmul/formulas.h"

namespace tilescope::matmul {
namespace {

/// The largest divisor of `size` up to `limit`; 0 if the limit is below 1.
int64_t divisorUpTo(int64_t size, int64_t limit) {
  int64_t divisor = std::clamp<int64_t>(limit, 0, size);
  while (divisor > 0 && size % divisor != 0) --divisor;
  return divisor;
}

int64_t alignDown(int64_t size, int64_t multiple) { return size / multiple * multiple; }

class L1Search {
 public:
  L1Search(const Problem& problem, const Part& part, const BaseBlock& block)
      : problem_(problem),
        part_(part.size),
        base_(block.size),
        blocks_{ceilDiv(part_.m, base_.m), ceilDiv(part_.n, base_.n), ceilDiv(part_.k, base_.k)},
        pairA_(pairingOfA(problem)),
        pairB_(pairingOfB(problem)),
        limitA_(std::max(32 / block.moves(), ceilDiv(ceilDiv(32, base_.m), base_.k))),
        limitB_(std::max(32 / block.moves(), ceilDiv(ceilDiv(32, base_.n), base_.k))),
        biasBytes_(kFractalLines * problem.biasBytes() * base_.n) {}

  L1Use run() const {
    L1Use best = stream();
    for (const std::optional<L1Use>& use : {keepA(), keepB(), keepBoth()}) {
      if (!use || std::min({use->a.k, use->b.k, use->a.steps, use->b.steps}) == 0) continue;
      if (use->traffic < best.traffic ||
          (use->traffic == best.traffic &&
           use->a.steps + use->b.steps >= best.a.steps + best.b.steps))
        best = *use;
    }
    return best;
  }

 private:
  using Tile = L1Use::Tile;

  /// CANN counts float32, and int8 that it must transpose, twice.
  bool fits(const Tile& a, const Tile& b) const {
    const int64_t weightA =
        problem_.isFloat32() || (problem_.isInt8() && problem_.transposesA) ? 2 : 1;
    const int64_t weightB =
        problem_.isFloat32() || (problem_.isInt8() && !problem_.transposesB) ? 2 : 1;
    const int64_t fractals = weightA * a.steps * base_.m * a.buffers * alignUp(a.k, pairA_) +
                             weightB * b.steps * base_.n * b.buffers * alignUp(b.k, pairB_);
    return kFractalBytes * fractals + biasBytes_ * b.steps * b.buffers <= kCannL1Bytes;
  }

  int64_t allOfK() const { return blocks_.k * base_.k; }
  /// The base blocks along K that fit in `room`, up to `limit`.
  int64_t blocksIn(int64_t room, int64_t limit) const {
    return std::min(std::min(room, part_.k) / base_.k, limit);
  }
  /// An extent that divides K into equal tiles.
  int64_t take(int64_t room, int64_t limit = INT64_MAX) const {
    return base_.k * divisorUpTo(blocks_.k, std::max<int64_t>(1, blocksIn(room, limit)));
  }

  /// The bytes of two buffers, for each fractal along K.
  int64_t unitA() const { return 2 * kFractalBytes * base_.m; }
  int64_t unitB() const { return 2 * kFractalBytes * base_.n; }

  /// The extents along K of A and B. The operand whose rows lie along K is served first.
  std::pair<int64_t, int64_t> streamedDepths() const {
    if (base_.k == part_.k) return {base_.k, base_.k};
    const int64_t room = kCannL1Bytes - 2 * biasBytes_;
    const int64_t padded = problem_.isFloat32() ? alignUp(base_.k, 2) : base_.k;
    if (!problem_.transposesA && (!problem_.transposesB || base_.m > base_.n)) {
      int64_t unit = unitB() * (problem_.isFloat32() ? padded : 1);
      if (problem_.isInt8() && !problem_.transposesB) unit *= 2 * padded;
      const int64_t a = take((room - base_.k * unit) / unitA());
      return {a, take((room - a * unitA()) / unit, limitB_)};
    }
    if (problem_.transposesB) {
      int64_t unit = unitA() * (problem_.isFloat32() && problem_.transposesA ? padded : 1);
      if (problem_.isInt8()) unit *= problem_.transposesA ? 2 * padded : padded;
      const int64_t b = take((room - base_.k * unit) / unitB());
      return {take((room - b * unitB()) / unit, limitA_), b};
    }
    if (fits({base_.k, 1, 2}, {part_.k, 1, 2})) {
      return {
          take(alignDown((room - alignUp(part_.k, pairB_) * unitB()) / unitA(), pairA_), limitA_),
          part_.k};
    }
    int64_t each = std::min(alignDown(room / (unitA() + unitB()), base_.k), part_.k);
    if (unitA() * alignUp(each, pairA_) + unitB() * alignUp(each, pairB_) > room) --each;
    each = take(each, std::max(limitA_, limitB_));
    return {each, each};
  }

  L1Use stream() const {
    auto [depthA, depthB] = streamedDepths();
    int64_t& larger = depthA > depthB ? depthA : depthB;
    if (const int64_t smaller = std::min(depthA, depthB); larger % smaller != 0) {
      larger = alignDown(larger, smaller);
      while (larger != smaller && part_.k % larger != 0) larger -= smaller;
    }
    const int64_t room = kCannL1Bytes - 2 * biasBytes_;
    const int64_t bytesA = alignUp(depthA, pairA_) * unitA();
    const int64_t bytesB = alignUp(depthB, pairB_) * unitB();
    const auto rowsIn = [&](int64_t bytes) {
      return divisorUpTo(blocks_.m, std::max<int64_t>(1, bytes / bytesA));
    };
    const auto columnsIn = [&](int64_t bytes) {
      return divisorUpTo(blocks_.n, std::max<int64_t>(1, bytes / (bytesB + 16 * biasBytes_)));
    };
    // As many blocks of one operand as fit, and then of the other in what is left.
    const int64_t mostRows = rowsIn(room - bytesB);
    const int64_t restColumns = columnsIn(room - mostRows * bytesA);
    const int64_t mostColumns = columnsIn(room - bytesA);
    const int64_t restRows =
        rowsIn(kCannL1Bytes - mostColumns * (alignUp(part_.k, pairB_) * unitB() + 2 * biasBytes_));
    const int64_t trafficByRows = part_.m + part_.n * ceilDiv(part_.m, mostRows * base_.m);
    const int64_t trafficByColumns = part_.n + part_.m * ceilDiv(part_.n, mostColumns * base_.n);

    const auto with = [&, a = depthA, b = depthB](int64_t rows, int64_t columns, int64_t traffic) {
      return L1Use{{a, rows, 2},
                   {b, columns, 2},
                   traffic,
                   "A and B stream through two buffers each, since keeping either whole would not "
                   "fit, or would read no less"};
    };
    const bool spansA = depthA == part_.k;
    const bool spansB = depthB == part_.k;
    if (spansA && (!spansB || trafficByRows < trafficByColumns))
      return with(mostRows, spansB ? restColumns : 1, trafficByRows);
    if (spansB) return with(spansA ? restRows : 1, mostColumns, trafficByColumns);
    return with(1, 1,
                part_.m * ceilDiv(part_.n, restColumns * base_.n) +
                    part_.n * ceilDiv(part_.m, mostRows * base_.m));
  }

  std::optional<L1Use> keepA() const {
    const Tile a{allOfK(), blocks_.m, 1};
    if (!fits(a, {base_.k, 1, 1})) return std::nullopt;
    Tile b{base_.k, 1, fits(a, {base_.k, 1, 2}) ? 2 : 1};
    const int64_t room = kCannL1Bytes - kFractalBytes * alignUp(a.k, pairA_) * a.steps * base_.m;
    const int64_t depth =
        alignDown((room - biasBytes_ * b.buffers) / (kFractalBytes * base_.n * b.buffers), pairB_);
    b.k = base_.k * divisorUpTo(blocks_.k, blocksIn(depth, limitB_));
    const Message reason = "the part's rows of A stay in L1, and B streams past them";
    if (b.k != part_.k) return L1Use{a, b, part_.m + blocks_.m * part_.n, reason};
    const int64_t fractals = alignUp(b.k, pairB_) * b.buffers + (biasBytes_ > 0 ? 1 : 0);
    b.steps = divisorUpTo(blocks_.n, room / (kFractalBytes * base_.n * fractals));
    if (b.steps * base_.n == part_.n) b.buffers = 1;
    return L1Use{a, b, part_.m + part_.n, reason};
  }

  std::optional<L1Use> keepB() const {
    const Tile b{allOfK(), blocks_.n, 1};
    if (!fits({base_.k, 1, 1}, b)) return std::nullopt;
    Tile a{base_.k, 1, fits({base_.k, 1, 2}, b) ? 2 : 1};
    const int64_t room =
        kCannL1Bytes - b.steps * (base_.n * kFractalBytes * alignUp(b.k, pairB_) + biasBytes_);
    const int64_t depth = room / (kFractalBytes * base_.m * a.buffers);
    a.k = base_.k * divisorUpTo(blocks_.k, blocksIn(alignDown(depth, pairA_), limitA_));
    const Message reason = "the part's columns of B stay in L1, and A streams past them";
    if (a.k != part_.k) return L1Use{a, b, part_.n + blocks_.n * part_.m, reason};
    a.steps = divisorUpTo(blocks_.m, depth / alignUp(a.k, pairA_));
    if (a.steps * base_.m >= part_.m) a.buffers = 1;
    return L1Use{a, b, part_.m + part_.n, reason};
  }

  std::optional<L1Use> keepBoth() const {
    const L1Use use{{allOfK(), blocks_.m, 1},
                    {allOfK(), blocks_.n, 1},
                    part_.m + part_.n,
                    "all that the part needs of A and B fits in L1"};
    return fits(use.a, use.b) ? std::optional(use) : std::nullopt;
  }

  const Problem& problem_;
  Fractals part_, base_, blocks_;
  int64_t pairA_, pairB_;
  /// The most base blocks along K that are worth one copy.
  int64_t limitA_, limitB_;
  /// Of one base block.
  int64_t biasBytes_;
};

}  // namespace

L1Use chooseL1Use(const Problem& problem, const Part& part, const BaseBlock& block) {
  return L1Search(problem, part, block).run();
}

}  // namespace tilescope::matmul
