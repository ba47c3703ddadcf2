#pragma once

#include "rewrite/fix_plan.h"
#include "rewrite/onnx_model.h"

namespace tilescope {

struct Rewrite;

struct StaticModel {
  FixPlan plan;
  /// One for each of the plan's pieces.
  std::vector<OnnxModel> models;
  /// The tensors that keep their names, but now hold rows that the original leaves out.
  std::set<std::string> changedTensors;
};

/// Makes a model as static as exact rewrites can, and applies the caps of `options`. `original` is
/// the same file as `model`, under the user's settings. `extra` are applied after the built-in
/// ones.
Result<StaticModel> makeStaticModel(OnnxModel model, const Analysis& original, FixOptions options,
                                    const std::stop_token& stop = {},
                                    const std::vector<const Rewrite*>& extra = {});

/// Fails unless the graph is ONNX and has the nodes that the options name.
Status checkFixable(const Analysis& original, const FixOptions& options);

}  // namespace tilescope
