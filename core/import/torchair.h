#pragma once

// TorchAir dumps a graph before GE infers its shapes. Only inputs and constants have a `shape`;
// other tensors have PyTorch's sizes in the text of the attribute `_meta`.

#include "graph/graph.h"

namespace tilescope {

/// Takes the shape from a text such as "Tensor(dtype=torch.float32, shape=torch.Size([s0, 64])". A
/// size that is not a number is unknown. Returns whether the text gives a shape.
bool readTorchMeta(std::string_view meta, TensorDesc& desc);

/// Gives a shape to each tensor of `graph` that `isBlank`, by its id, and to each input's
/// description that has none. A blank tensor counts as dynamic if its node reads one that is.
void completeTorchShapes(const std::vector<bool>& isBlank, Graph& graph);

}  // namespace tilescope
