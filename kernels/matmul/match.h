#pragma once

#include "op/operator.h"

namespace tilescope::matmul {

/// For MatMul, Gemm and BatchMatMul, under their names in ONNX, GE and msprof.
Result<std::vector<Match>> matchProduct(const NodeView& node);

}  // namespace tilescope::matmul
