#pragma once

#include "api/choices.h"
#include "profile/cost_model.h"

namespace tilescope::api {

struct EstimateRequest {
  /// Optional: a workload whose time is to be estimated.
  WorkloadChoice workload;
  Target target;
  /// The model is fitted to this, or else to the stored trials of the target's device.
  ProfileSource profile;
};

struct EstimateResult {
  struct Estimate {
    Workload workload;
    /// Its time is the estimate.
    CostSample cost;
  };

  /// By an operator's own models of the chip, which need nothing to be fitted to.
  struct Outlook {
    Forecast forecast;
    /// The default, and then the tilings that are worth measuring, the most promising first.
    std::vector<Tiling> tilings;
  };

  /// If there is one, the other members are empty.
  std::optional<Outlook> outlook;
  CostModel model;
  /// What the model was fitted to.
  Message basis;
  std::optional<Estimate> estimate;
};

/// Applies the operator's own models to a workload; or else fits the cost model, and applies that.
Result<EstimateResult> estimate(Services& services, const EstimateRequest& request,
                                const Monitor& monitor = {});
std::string jsonOf(const EstimateResult& result);

}  // namespace tilescope::api
