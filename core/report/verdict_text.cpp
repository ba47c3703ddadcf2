#include "report/verdict_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/work.h"
#include "base/text.h"
#include "report/estimate_tables.h"
#include "report/tuning_tables.h"
#include "run/device_address.h"
#include "timeline/pipe_model.h"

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

/// Empty if there is no time, or only an estimate that predicts none.
Message bandwidthText(const Trial& trial, const Tiling& tiling) {
  const auto& estimate = trial.outcome.estimate;
  const auto median = trial.outcome.medianUs();
  const double microseconds =
      median.value_or(estimate && estimate->model == "pipes" ? estimate->microseconds : 0);
  const int64_t bytes = tiling.plan->launch.bytesMoved();
  if (microseconds <= 0 || bytes == 0) return {};
  const double perSecond = static_cast<double>(bytes) / microseconds * 1e6;
  const std::string rate = amountText(perSecond, "B/s");
  Message text =
      median ? Message("Bandwidth: {} in and out at {}, measured", byteSizeText(bytes), rate)
             : Message("Bandwidth: {} in and out at {}, estimated", byteSizeText(bytes), rate);
  // The peak of a CPU or a GPU is not known.
  const auto address = DeviceAddress::parse(trial.device);
  const auto chip = timeline::Chip::of(tiling.soc);
  if (!address || !address->kind().starts_with("ascend") || !chip.isKnown()) return text;
  const double peak = timeline::PipeModel(chip, /*isCubeCore=*/false).hbmRate * 1e9;
  if (perSecond > peak)
    return {"{}. That is above the {} of this chip's HBM, since L2 serves a part", text,
            amountText(peak, "B/s")};
  return {"{}. That is {}% of the {} that the model takes for this chip's HBM", text,
          std::llround(100 * perSecond / peak), amountText(peak, "B/s")};
}

}  // namespace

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

std::vector<Message> verdictDetails(const Trial& trial, const Tiling& tiling,
                                    const Baselines& baselines) {
  std::vector<Message> lines;
  if (!trial.outcome.detail.empty()) lines.push_back(Message::verbatim(trial.outcome.detail));
  if (trial.outcome.verdict != Verdict::Ok) return lines;
  const auto usual = std::ranges::find_if(baselines.history, [&](const Trial& each) {
    return isComparable(trial, each) && each.config == baselines.defaults &&
           each.planHash != trial.planHash &&
           each.outcome.provenance.kernelHash == trial.outcome.provenance.kernelHash;
  });
  const Message overDefault =
      usual != baselines.history.end() ? gainOver(*usual, trial) : Message();
  const Message overVendor = baselines.vendor != nullptr && isComparable(trial, *baselines.vendor)
                                 ? gainOver(*baselines.vendor, trial)
                                 : Message();
  if (!overDefault.empty()) lines.emplace_back("Against the default tiling: {}", overDefault);
  if (!overVendor.empty()) lines.emplace_back("Against the vendor's kernel: {}", overVendor);
  if (const Message bandwidth = bandwidthText(trial, tiling); !bandwidth.empty())
    lines.push_back(bandwidth);
  if (trial.outcome.estimate)
    std::ranges::move(estimateText(*trial.outcome.estimate), std::back_inserter(lines));
  return lines;
}

}  // namespace tilescope
