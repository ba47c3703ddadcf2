#pragma once

#include "rewrite/onnx_model.h"

namespace tilescope {

/// Writes copies of models that are changed so that two runs can be compared. They last as long as
/// this object.
class TestCopies {
 public:
  enum class Noise : uint8_t {
    /// Random nodes of one name draw the same numbers, in whichever model.
    Seeded,
    /// They give their mean, since tensors of two sizes cannot share their numbers.
    Silenced,
  };

  TestCopies(Noise noise, std::stop_token stop) : noise_(noise), stop_(std::move(stop)) {}

  /// A file in which those of `exposed` that the model computes are outputs too. It is `asItIs`,
  /// if that is given and nothing needs to change.
  Result<std::filesystem::path> fileFor(OnnxModel model, const std::filesystem::path& asItIs = {},
                                        const std::set<std::string>& exposed = {});

  /// The same for the file that the model was loaded from.
  Result<std::filesystem::path> fileForOriginal(const OnnxModel& model,
                                                const std::set<std::string>& exposed = {});

 private:
  Noise noise_;
  std::stop_token stop_;
  std::vector<std::unique_ptr<ScratchFolder>> folders_;
};

/// The outputs of the nodes of the main graph, in order.
std::vector<std::string> computedTensorsOf(const OnnxModel& model);

}  // namespace tilescope
