#pragma once

#include "model/sample_inputs.h"
#include "model/verification.h"
#include "rewrite/static_model.h"

namespace tilescope {

/// Runs the original, and the pieces in order, and compares every output. With a cap, only the part
/// that the original has is compared. `files` are the pieces as written, or empty if they are not.
/// The only error is `Cancelled`.
Result<Verification> verifyPieces(const OnnxModel& original, const SampleInputs& samples,
                                  const StaticModel& fixed,
                                  const std::vector<std::filesystem::path>& files,
                                  const std::stop_token& stop = {});

}  // namespace tilescope
