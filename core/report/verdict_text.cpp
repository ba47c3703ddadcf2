#include "report/verdict_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/estimate_tables.h"
#include "report/tuning_tables.h"

namespace tilescope {
namespace {

bool isComparable(const Trial& a, const Trial& b) {
  return a.workload == b.workload && a.soc == b.soc && a.device == b.device &&
         a.coldCache == b.coldCache && a.outcome.provenance.model == b.outcome.provenance.model &&
         b.outcome.verdict == Verdict::Ok;
}

/// Empty if they cannot be compared.
Message gainOver(const Trial& baseline, const Trial& trial) {
  if (baseline.outcome.medianUs() && trial.outcome.medianUs())
    return speedupText(speedupOver(baseline.outcome.samplesUs, trial.outcome.samplesUs));
  const auto before = baseline.outcome.rankedEstimateUs();
  const auto now = trial.outcome.rankedEstimateUs();
  if (!before || !now) return {};
  if (timeline::isTie(*before / *now)) return "a tie, estimated";
  return {"{}x, estimated", fmt::format("{:.2f}", *before / *now)};
}

}  // namespace

std::string durationText(double microseconds) {
  const auto [value, unit] = microseconds >= 999'500 ? std::pair(microseconds / 1e6, "s")
                             : microseconds >= 999.5 ? std::pair(microseconds / 1e3, "ms")
                                                     : std::pair(microseconds, "µs");
  return fmt::format("{:.{}f} {}", value, value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2, unit);
}

Message verdictHeadline(const Trial& trial) {
  const Outcome& outcome = trial.outcome;
  switch (outcome.verdict) {
    case Verdict::WrongResult: return {"Wrong result on {}", trial.device};
    case Verdict::Unsupported: return {"Not supported on {}", trial.device};
    case Verdict::Failed: return {"Failed on {}", trial.device};
    case Verdict::Crashed: return {"Crashed on {}", trial.device};
    case Verdict::Timeout: return {"Timed out on {}", trial.device};
    case Verdict::Ok: break;
  }
  if (const auto median = outcome.medianUs())
    return {"Passed on {}: {}, measured", deviceText(trial), durationText(*median)};
  if (!outcome.estimate) return {"Passed on {}", trial.device};
  return {"Passed on {}: {}, estimated", deviceText(trial),
          durationText(outcome.estimate->microseconds)};
}

std::vector<Message> verdictDetails(const Trial& trial, const Config& defaults,
                                    const std::vector<Trial>& others) {
  std::vector<Message> lines;
  if (!trial.outcome.detail.empty()) lines.push_back(Message::verbatim(trial.outcome.detail));
  if (trial.outcome.verdict != Verdict::Ok) return lines;
  const auto gainOverFirst = [&](const auto& isWanted) {
    const auto other = std::ranges::find_if(
        others, [&](const Trial& each) { return isComparable(trial, each) && isWanted(each); });
    return other != others.end() ? gainOver(*other, trial) : Message();
  };
  const Message overDefault = gainOverFirst([&](const Trial& each) {
    return each.config == defaults && each.planHash != trial.planHash &&
           each.outcome.provenance.kernelHash == trial.outcome.provenance.kernelHash;
  });
  const Message overVendor =
      gainOverFirst([](const Trial& each) { return !each.vendorKernel().empty(); });
  if (!overDefault.empty()) lines.emplace_back("Against the default tiling: {}", overDefault);
  if (!overVendor.empty()) lines.emplace_back("Against the vendor's kernel: {}", overVendor);
  if (trial.outcome.estimate)
    std::ranges::move(estimateText(*trial.outcome.estimate), std::back_inserter(lines));
  return lines;
}

}  // namespace tilescope
