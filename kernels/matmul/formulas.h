#pragma once

// What CANN's MultiCoreMatmulTiling gives on a 910B, in its four steps. Sizes count fractals unless
// they are said to count elements. docs/matmul.md says what is covered.

#include <optional>

#include "base/arithmetic.h"
#include "kernels/matmul/problem.h"

namespace tilescope::matmul {

/// The bytes of L1 that CANN's tiler plans with.
inline constexpr int64_t kCannL1Bytes = 524'032;

struct Fractals {
  int64_t m, n, k;

  static Fractals of(const Problem& problem) {
    return {ceilDiv(problem.m, kFractalLines), ceilDiv(problem.n, kFractalLines),
            ceilDiv(problem.k, problem.lineLength())};
  }
};

/// The arguments of SetFixSplit, in elements.
struct FixedSplit {
  std::optional<int64_t> m, n, k;
};

/// Step 1: what one core works on.
struct Part {
  Fractals size;
  /// In elements.
  int64_t rows, columns;
  int64_t cores;
  Message reason;
};
Part choosePart(const Problem& problem, int64_t cores);

/// Step 2: what one Mmad works on.
struct BaseBlock {
  Fractals size;
  int64_t buffersA = 2, buffersB = 2;
  Message reason;

  /// The instructions that bring it from L1 to L0.
  int64_t moves() const { return (size.n > 1 ? size.k : 1) + (size.k > 1 ? size.m : 1); }
};
std::optional<BaseBlock> chooseBaseBlock(const Problem& problem, const Part& part,
                                         const FixedSplit& fixed);

/// Step 3: what L1 holds of A and of B.
struct L1Use {
  struct Tile {
    /// Its extent along K, its base blocks along M or N, and its copies.
    int64_t k, steps, buffers;
  };

  Tile a, b;
  /// What is read from global memory, in strips that are one fractal wide and as long as K.
  int64_t traffic = 0;
  Message reason;
};
L1Use chooseL1Use(const Problem& problem, const Part& part, const BaseBlock& block);

/// Step 4.
CubeTiling fillFields(const Problem& problem, const Part& part, const BaseBlock& block,
                      const L1Use& use);

/// Sets the two fields that follow from all others.
void countSharedBytes(const Problem& problem, CubeTiling& tiling);

/// All four steps, as after SetDim(cores).
Result<CubeTiling> tileAsCann(const Problem& problem, int64_t cores, const FixedSplit& fixed = {});

/// The members of TCubeTiling, in their order.
std::vector<std::pair<std::string, int32_t>> membersOf(const CubeTiling& tiling);

/// The `result` of a line of `tile --requests`. May throw Json::exception.
Result<Json> answerRequest(const Json& request);

/// float32 that is transposed on its way to L0 goes in pairs of fractals along K.
inline int64_t pairingOfA(const Problem& problem) {
  return problem.isFloat32() && problem.transposesA ? 2 : 1;
}
inline int64_t pairingOfB(const Problem& problem) {
  return problem.isFloat32() && (problem.transposesA || !problem.transposesB) ? 2 : 1;
}

}  // namespace tilescope::matmul
