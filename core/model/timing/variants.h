#pragma once

#include <stop_token>

#include "model/time_spec.h"
#include "run/model_protocol.h"

namespace tilescope {

/// One file of a variant.
struct VariantFile {
  std::filesystem::path path;
  /// Nothing for an .om.
  std::optional<Analysis> analysis;
  /// The shapes that it takes. For an .om it is empty until a device has described it.
  ModelDescription form;
  /// It is compiled for the shapes that it is fed, whatever sizes the file leaves free.
  bool isPiece = false;
};

/// One way to run a model.
struct Variant {
  std::string name;
  /// In the order in which they run.
  std::vector<VariantFile> files;
  /// For pieces: the model's outputs, and the inputs that `fix` made constants.
  std::vector<std::string> outputs;
  std::map<std::string, std::string> values;

  bool isPlainOnnx() const { return files.front().analysis && !files.front().isPiece; }
};

/// The models, followed by the cuts and the sets of gears of the first that is plain ONNX.
Result<std::vector<Variant>> listVariants(const TimeSpec& spec, const std::stop_token& stop);

/// What a model takes under its binding.
ModelDescription describeInputs(const Analysis& model);

/// `--input_shape` and `--dynamic_dims`, for a shell. Empty if there are no gears.
std::string gearFlagsOf(const VariantFile& file);

}  // namespace tilescope
