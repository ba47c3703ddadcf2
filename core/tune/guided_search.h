#pragma once

#include "tune/strategy.h"

namespace tilescope {

/// Fits a Gaussian process to the times so far, and tries the point from which it expects most.
std::unique_ptr<Strategy> makeGuidedSearch(const SearchSpace& space, uint64_t seed);

}  // namespace tilescope
