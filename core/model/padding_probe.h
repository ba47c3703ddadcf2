#pragma once

#include "analysis/padding_risk.h"
#include "model/sample_inputs.h"
#include "rewrite/onnx_model.h"

namespace tilescope {

// Each costs two runs of the whole model, so only so many are measured, and only on a model whose
// weights are no larger than this.
inline constexpr int kMaxMeasuredRisks = 4;
inline constexpr int64_t kMaxMeasuredWeightBytes = int64_t{1} << 30;

/// Runs the model in ONNX Runtime with and without padding, for each risk that is not safe and has
/// no measurement yet. A risk stays without one where the model cannot be run. The only error is
/// `Cancelled`.
Status measurePadding(const OnnxModel& model, const SampleInputs& samples,
                      std::vector<PaddingRisk>& risks, const std::stop_token& stop = {});

/// The same for a model that is not loaded, on seeded inputs.
Status measurePadding(const std::filesystem::path& file, const Analysis& model,
                      std::vector<PaddingRisk>& risks, const std::stop_token& stop = {});

}  // namespace tilescope
