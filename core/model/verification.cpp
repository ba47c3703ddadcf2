#include "model/verification.h"

#include <fmt/format.h>

#include <array>

namespace tilescope {

Message Verification::summary() const {
  if (verdict == Verdict::NotVerified) return {"The result is not verified: {}", reason};
  if (verdict == Verdict::Different) return {"The result differs from the original: {}", reason};
  return {
      "Verified in ONNX Runtime {} on this CPU: every output is the same on {} samples, with a "
      "relative error of {}",
      runtimeVersion, samples, fmt::format("{:.2g}", error)};
}

std::string_view nameOf(Verification::Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames = {"same", "different", "not_verified"};
  return kNames[static_cast<size_t>(verdict)];
}

}  // namespace tilescope
