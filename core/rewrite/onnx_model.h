#pragma once

#include <stop_token>

#include "rewrite/weights.h"

namespace tilescope {

/// An ONNX file as its own message, with nothing lost, but with its weights left where they are.
struct OnnxModel {
  onnx::ModelProto proto;
  std::shared_ptr<const Weights> weights;
  /// The file for other programs to read. For a gzipped one it is an unpacked copy.
  std::filesystem::path plainFile;
};

/// An error names the file.
Result<OnnxModel> loadOnnxModel(const std::filesystem::path& path);

/// Streams the weights from their files into the new one. Those that were external, or that would
/// take it past protobuf's 2 GiB, go to `weightsFileOf(path)`. Absent ones are referred to as
/// before.
Status writeOnnxModel(const OnnxModel& model, const std::filesystem::path& path,
                      const std::stop_token& stop = {});

/// "NAME.onnx.data", as PyTorch names it.
std::filesystem::path weightsFileOf(const std::filesystem::path& model);

}  // namespace tilescope
