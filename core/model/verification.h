#pragma once

#include <string>

#include "base/message.h"

namespace tilescope {

/// Whether the pieces of a model gave the original's outputs in ONNX Runtime, on the CPU.
struct Verification {
  enum class Verdict : uint8_t { Same, Different, NotVerified };

  Verdict verdict = Verdict::NotVerified;
  /// How they differ; or why they were not compared, and what to do about it.
  Message reason;
  /// The first one that differs, in the original's order.
  std::string tensor;
  /// The RMS of the error over that of the output, for the output where it is largest.
  double error = 0;
  int64_t samples = 0;
  std::string runtimeVersion;

  Message summary() const;
};

std::string_view nameOf(Verification::Verdict verdict);

}  // namespace tilescope
