#pragma once

#include "kernels/matmul/problem.h"
#include "op/knob.h"
#include "soc/soc.h"

namespace tilescope::matmul {

/// What the knobs come to. Each default is CANN's choice, given the knobs before it.
struct Choice {
  /// Why a group of fields has its values, and whose rule that is.
  struct Reason {
    Message text;
    Origin origin = Origin::Tilescope;
  };

  CubeTiling tiling;
  int64_t cores;
  Reason part, block, steps;

  /// Whether it is just what CANN's tiler gives.
  bool isCanns() const { return steps.origin == Origin::Cann; }
};

/// Both take a problem with no size of 0.
Choice chooseForCube(const Problem& problem, const Soc& soc, KnobSet& knobs);
Choice chooseForHost(const Problem& problem, const Soc& soc, KnobSet& knobs);

/// The cores that share one matrix of a batch.
inline int64_t coresPerMatrix(const Problem& problem, int64_t cores) {
  return std::max<int64_t>(1, cores / problem.batch);
}

/// Declares `single_m` and `single_n`, and sets the part. The second default is for the first's.
/// Returns whether both were kept.
bool declarePart(const Problem& problem, int64_t cores, Origin origin, KnobSet& knobs,
                 CubeTiling& tiling);

/// Those of `values` up to the first that covers `size`, as a knob's list.
std::vector<std::string> valuesToCover(int64_t size, std::initializer_list<int64_t> values);

}  // namespace tilescope::matmul
