#include "analysis/padding_risk.h"

#include <fmt/format.h>

#include <array>

#include "base/text.h"

namespace tilescope {
namespace {

// Rounding alone stays far below this.
constexpr double kNoticeableError = 1e-3;

Message firstOf(const std::vector<std::string>& nodes, const std::string& type) {
  if (nodes.size() == 1) return {"{} ({})", nodes.front(), type};
  return {"{} ({}) and {} more", nodes.front(), type, nodes.size() - 1};
}

Message verdictOf(const PaddingRisk& risk) {
  const Message axis = risk.origin.empty() ? Message::verbatim(risk.dimension)
                                           : Message("the output of {}", risk.origin);
  switch (risk.verdict) {
    case PaddingRisk::Verdict::Safe: return {"padding {} is safe", axis};
    case PaddingRisk::Verdict::Unknown:
      return {"padding {} may not be safe: it was not followed through {}", axis,
              firstOf(risk.unknownNodes, risk.firstType)};
    case PaddingRisk::Verdict::Unsafe:
      return {"padding {} is unsafe: values are mixed along it, with no mask, by {}", axis,
              firstOf(risk.exposedNodes, risk.firstType)};
    case PaddingRisk::Verdict::Masked: break;
  }
  std::vector<std::string> names;
  for (const PaddingRisk::Mask& mask : risk.masks) names.push_back(mask.input);
  return {"padding {} is safe if {} marks it: the mask protects {}", axis, join(names, ", "),
          firstOf(risk.maskedNodes, risk.firstType)};
}

}  // namespace

std::vector<std::string> PaddingRisk::nodes() const {
  return verdict == Verdict::Unsafe    ? exposedNodes
         : verdict == Verdict::Unknown ? unknownNodes
                                       : maskedNodes;
}

Message PaddingRisk::description() const {
  if (!measuredError) return verdictOf(*this);
  return {"{}; in ONNX Runtime on this CPU, the error was {} times the output", verdictOf(*this),
          fmt::format("{:.2g}", *measuredError)};
}

bool PaddingRisk::deservesWarning() const {
  return verdict >= Verdict::Unknown || measuredError > kNoticeableError;
}

std::vector<Message> paddingWarnings(const std::vector<PaddingRisk>& risks) {
  constexpr int64_t kMostWarnings = 4;
  std::vector<Message> warnings;
  int64_t count = 0;
  for (const PaddingRisk& risk : risks) {
    if (risk.deservesWarning() && ++count <= kMostWarnings) warnings.push_back(risk.description());
  }
  if (count > kMostWarnings)
    warnings.emplace_back("padding {} more sizes may not be safe either", count - kMostWarnings);
  return warnings;
}

std::string_view nameOf(PaddingRisk::Verdict verdict) {
  constexpr std::array<std::string_view, 4> kNames = {"safe", "masked", "unknown", "unsafe"};
  return kNames[static_cast<size_t>(verdict)];
}

}  // namespace tilescope
