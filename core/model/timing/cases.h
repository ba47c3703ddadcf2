#pragma once

#include "analysis/padding_risk.h"
#include "model/timing/variants.h"

namespace tilescope {

/// A log with more distinct sizes is represented by this many.
inline constexpr size_t kMaxTimedSizes = 32;

/// The inputs that every variant is run on, for one size of request.
struct TimedCase {
  Tensors inputs;
  /// How many requests it stands for.
  int64_t count = 1;
};

struct TimedCases {
  std::vector<TimedCase> all;
  /// What each mask holds at a true position.
  std::map<std::string, int64_t> trueValues;
  /// The shapes, and where the values came from.
  std::string description;
  std::vector<Message> warnings;
};

/// The sizes come from the log, or else from the files and the binding, or else from a variant that
/// takes only one shape or has gears. Any that are still free get a sample size, with a warning.
Result<TimedCases> makeCases(const TimeSpec& spec, const std::vector<Variant>& variants);

/// The inputs that the file takes, padded to its fixed shapes or to its smallest gear that holds
/// them. The error is `Unsupported` if nothing does.
Result<Tensors> fitInputs(const Tensors& available, const ModelDescription& form,
                          const std::map<std::string, int64_t>& trueValues);

}  // namespace tilescope
