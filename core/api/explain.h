#pragma once

#include "analysis/explanation.h"
#include "analysis/padding_risk.h"
#include "api/choices.h"

namespace tilescope::api {

struct ExplainRequest {
  Source source;
  /// Empty for the whole graph.
  std::string node;
  /// Judges padding from the graph alone, without running the model in ONNX Runtime.
  bool skipsMeasuring = false;
};

struct ExplainResult {
  /// If its partition has a failure, there is nothing to explain, and the warnings say why.
  Analysis analysis;
  /// For the whole graph.
  Explanation explanation;
  /// For one node, which is kNone otherwise.
  NodeId node = kNone;
  Chain chain;
  /// For the whole graph.
  std::vector<PaddingRisk> padding;
  std::vector<Message> warnings;
  bool passes = true;
};

/// Ranks the root causes that keep a graph dynamic, or says why one node is.
Result<ExplainResult> explain(Services& services, const ExplainRequest& request,
                              const Monitor& monitor = {});
std::string jsonOf(const ExplainResult& result);

}  // namespace tilescope::api
