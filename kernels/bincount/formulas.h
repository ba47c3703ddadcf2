#pragma once

#include <array>
#include <optional>

#include "kernels/bincount/record.h"
#include "op/operator.h"

namespace tilescope::bincount {

inline constexpr std::array<const char*, 4> kScheduleNames = {"full_load", "batch_load", "global",
                                                              "deterministic"};
/// CANN has capped the batches at this since July 2026, to cure time-outs.
inline constexpr int64_t kLaterBatchCap = 8;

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
  std::vector<PlanField> fields;
};

void declareCannKnobs(const Soc& soc, KnobSet& knobs);
/// What `config`, whose schedule is `auto`, picks. The inputs are not checked.
Schedule automaticSchedule(const Inputs& inputs, const Soc& soc, const Config& config);
Result<CannTiling> cannTiling(const Inputs& inputs, const Soc& soc, const Config& config);

}  // namespace tilescope::bincount
