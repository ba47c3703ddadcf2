#pragma once

// One reader for each format. Their errors do not name the file.

#include "graph/graph.h"
#include "import/limits.h"

namespace onnx {
class ModelProto;
}

namespace tilescope {

namespace ge {
class ModelDef;
}
class FileStream;

Result<Graph> readOnnx(const onnx::ModelProto& model, const ImportLimits& limits);
Result<Graph> readGeOnnx(const onnx::ModelProto& model, const ImportLimits& limits);
Result<Graph> readGeModel(const ge::ModelDef& model, Format format, const ImportLimits& limits);
Result<Graph> readOm(FileStream& file, const ImportLimits& limits);

}  // namespace tilescope
