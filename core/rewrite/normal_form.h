#pragma once

#include <onnx/onnx_pb.h>

#include "base/result.h"

namespace tilescope {

/// Brings a model into the form that rewrites rely on. Functions are inlined, and producers come
/// first. Every node and tensor has the name that a Graph gives it, so no two share one. Constants
/// are initializers, unless they are outputs, and no initializer is an input.
Status normalise(onnx::ModelProto& model);

}  // namespace tilescope
