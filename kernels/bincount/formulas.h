#pragma once

#include <optional>

#include "kernels/bincount/record.h"
#include "op/operator.h"

namespace tilescope::bincount {

struct Operand {
  std::vector<int64_t> shape;
  DataType type;
};

struct Inputs {
  Operand array, size, weights, bins;
  std::optional<int64_t> sizeValue;
  bool deterministic = false;
};

struct CannTiling {
  Record record;
  int64_t blockDim;
  int64_t localMemoryBytes;
  std::vector<PlanField> fields;
};

void declareCannKnobs(const Soc& soc, KnobSet& knobs);
Result<CannTiling> cannTiling(const Inputs& inputs, const Soc& soc, const Config& config);

}  // namespace tilescope::bincount
