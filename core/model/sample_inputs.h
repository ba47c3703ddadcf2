#pragma once

#include <filesystem>

#include "analysis/analysis.h"
#include "analysis/padding_risk.h"
#include "model/tensors.h"

namespace tilescope {

/// Makes up inputs that an ONNX model is likely to accept.
class SampleInputs {
 public:
  /// `files` are .npy files, and `values` are as `FixOptions` has them, both by input. An error
  /// says which does not fit the model.
  static Result<SampleInputs> of(const Analysis& model,
                                 std::map<std::string, std::filesystem::path> files,
                                 std::map<std::string, std::string> values);

  const Analysis& model() const { return model_; }
  const std::map<std::string, std::string>& values() const { return values_; }
  /// How many different samples there are.
  size_t count() const;
  bool hasFiles() const { return !files_.empty(); }

  /// The model with every dimension at a size that it can run at.
  Result<Analysis> sized(size_t sample) const;

  /// The inputs of a model that `sized` gave. One that `trueValues` names is filled with that
  /// value.
  Result<Tensors> make(const Analysis& sized, size_t sample,
                       const std::map<std::string, int64_t>& trueValues = {}) const;

 private:
  explicit SampleInputs(Analysis model) : model_(model), withFiles_(std::move(model)) {}

  Status addFile(const std::string& name, const std::filesystem::path& file);

  Analysis model_;
  /// With the files' shapes bound too.
  Analysis withFiles_;
  std::map<std::string, std::filesystem::path> files_;
  std::map<std::string, std::string> values_;
};

/// What each of the model's masks holds at the true positions: 1, unless `risks` say otherwise.
std::map<std::string, int64_t> trueValuesOf(const Analysis& model,
                                            const std::vector<PaddingRisk>& risks);

/// Pads inputs to the shapes that they have in `longer`: a mask so that it marks the padding, and
/// the others with zeros.
Tensors padInputsTo(const Analysis& longer, Tensors inputs, const std::vector<PaddingRisk>& risks);

/// The model with each of its named dimensions at the size that `sizeOf` gives.
Result<Analysis> bindEveryDimension(const Analysis& model,
                                    const std::function<int64_t(const InputDim&)>& sizeOf);

}  // namespace tilescope
