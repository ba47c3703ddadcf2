#pragma once

#include "op/knob.h"
#include "op/workload.h"

namespace tilescope {

/// Which config to use for each size of one dimension.
struct Thresholds {
  struct Step {
    /// The largest size that it serves.
    int64_t upTo;
    Config config;
  };
  /// One size, with a step's config against the fastest that was measured there.
  struct Check {
    int64_t size;
    size_t step;
    /// Nothing if that config fails at this size.
    std::optional<double> timeUs;
    double bestUs;
    bool isWithin;
  };

  std::string dimension;
  int64_t from = 0;
  double within = 0;
  std::string workload, soc, device;
  std::vector<Step> steps;
  /// The sizes that the steps were derived from, and others.
  std::vector<Check> tuned, checked;

  size_t stepFor(int64_t size) const;
};

/// `sizes` ascend, and `isGood[i][c]` says that `configs[c]` will do at `sizes[i]`; one must, at
/// each size. There are as few steps as can be, each ending midway to the next size on a log scale.
std::vector<Thresholds::Step> fewestSteps(const std::vector<int64_t>& sizes,
                                          const std::vector<Config>& configs,
                                          const std::vector<std::vector<bool>>& isGood);

/// At most `count` sizes from `first` to `last`, evenly spread on a log scale.
std::vector<int64_t> spreadSizes(int64_t first, int64_t last, int64_t count);

void to_json(Json& json, const Thresholds& thresholds);

}  // namespace tilescope
