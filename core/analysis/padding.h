#pragma once

#include "analysis/analysis.h"
#include "analysis/padding_risk.h"

namespace tilescope {

/// Each dimension is followed through the whole graph, so only the first so many are.
inline constexpr size_t kMaxPaddedDimensions = 32;

/// Follows one symbol of `shapes` through an ONNX graph.
PaddingRisk assessPadding(const Graph& graph, const Shapes& shapes, const std::string& symbol);

/// The shapes with every named dimension left free, so that a bound one can still be followed.
/// Those that are bound to 1 stay bound, since nothing is padded to that.
Result<Shapes> inferPaddableShapes(const Analysis& analysis);

/// For each dimension that `inferPaddableShapes` frees. With `withDataSizes`, also for each size
/// that depends on data. It is empty for a GE dump, whose sizes have no names.
std::vector<PaddingRisk> assessPadding(const Analysis& analysis, bool withDataSizes);

}  // namespace tilescope
