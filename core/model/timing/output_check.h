#pragma once

#include "model/timing/cases.h"

namespace tilescope {

/// Holds the variants' outputs against those of ONNX Runtime, or else of the first variant.
class OutputCheck {
 public:
  /// For each case, in the model's order.
  using Outputs = std::vector<std::vector<Array>>;

  /// Without a `given` tolerance, the `usual` one is raised to what an output's type needs.
  OutputCheck(std::optional<double> given, double usual) : given_(given), usual_(usual) {}

  /// Runs the first plain ONNX file, unpadded. The only error is `Cancelled`.
  Status askOnnxRuntime(const std::vector<Variant>& variants, const TimedCases& cases,
                        const std::stop_token& stop);

  /// An output may be longer than it should, since a variant may pad.
  Outcome judge(const std::string& variant, Outputs outputs);

 private:
  std::optional<double> given_;
  double usual_;
  Outputs expected_;
  std::string source_;
  /// Why ONNX Runtime gave none.
  Message obstacle_ = "no ONNX file was named";
};

}  // namespace tilescope
