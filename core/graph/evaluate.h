#pragma once

// Runs single ONNX nodes on known tensors: the operators that models use to build masks, indices
// and tables from constants.

#include "base/array.h"
#include "graph/graph.h"

namespace tilescope {

/// Nothing if the constant's elements were not read.
std::optional<Array> arrayOf(const Constant& constant);

bool canEvaluate(const Node& node);

/// Whether the operator only picks, repeats or rearranges the elements of its first input, or for
/// Concat of all its inputs.
bool onlyMovesElements(const Node& node);

/// `inputs` are null where they are absent or not known; an input that only gives the output's
/// shape is not needed. `outputs` come with their types and shapes, except for the size that
/// NonZero counts. Returns false if an input is lacking, or if the node could not run on these.
bool evaluate(const Node& node, std::span<const Array* const> inputs, std::vector<Array>& outputs);

}  // namespace tilescope
