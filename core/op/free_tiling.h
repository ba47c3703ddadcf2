#pragma once

#include "op/operator.h"

namespace tilescope {

/// What can be said of a tiling while dimensions are free.
struct FreeTiling {
  struct Limit {
    /// The symbols that all take the size; any other symbol is 1.
    std::vector<std::string> symbols;
    /// 0 if nothing fits.
    int64_t largest;
  };

  FreeWorkload workload;
  Soc soc;
  std::vector<Knob> knobs;
  Config config;
  SymbolicPlan symbolic;
  /// The largest bindings that fit in UB: for each symbol that matters, and for all together.
  std::vector<Limit> limits;
};

Result<FreeTiling> tileFree(const OperatorSet& operators, const FreeWorkload& work, const Soc& soc,
                            const Config& chosen);

void to_json(Json& json, const FreeTiling& tiling);

}  // namespace tilescope
