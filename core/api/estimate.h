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

  CostModel model;
  /// What the model was fitted to.
  Message basis;
  std::optional<Estimate> estimate;
};

/// Fits the cost model, and applies it to a workload.
Result<EstimateResult> estimate(Services& services, const EstimateRequest& request,
                                const Monitor& monitor = {});
std::string jsonOf(const EstimateResult& result);

}  // namespace tilescope::api
