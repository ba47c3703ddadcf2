#include "report/estimate_tables.h"

#include <fmt/format.h>

#include <cmath>

#include "base/text.h"
#include "op/plan_drawings.h"
#include "report/bar_charts.h"

namespace tilescope {
namespace {

std::vector<std::pair<Message, double>> busyShares(const timeline::Estimate& estimate) {
  std::vector<std::pair<Message, double>> shares;
  for (size_t pipe = 0; pipe < timeline::kPipes; ++pipe) {
    if (estimate.pipeShares[pipe] > 0)
      shares.emplace_back(pipeText(static_cast<timeline::Pipe>(pipe)), estimate.pipeShares[pipe]);
  }
  shares.emplace_back("HBM, of the chip", estimate.hbmShare);
  return shares;
}

}  // namespace

Message pipeText(timeline::Pipe pipe) {
  switch (pipe) {
    case timeline::Pipe::Scalar: return "Scalar";
    case timeline::Pipe::Mte2: return "MTE2, copy in";
    case timeline::Pipe::Mte1: return "MTE1, load to L0";
    case timeline::Pipe::Cube: return "Cube";
    case timeline::Pipe::Fixpipe: return "Fixpipe, copy out";
    case timeline::Pipe::Vector: return "Vector";
    case timeline::Pipe::Mte3: break;
  }
  return "MTE3, copy out";
}

std::string estimateCell(const timeline::Estimate& estimate) {
  return fmt::format("{:.2f} ±{:.0f}%", estimate.microseconds, 100 * estimate.medianError);
}

std::vector<Message> estimateText(const timeline::Estimate& estimate) {
  std::vector<Message> lines = {
      {"Estimated: {} with {}. The busiest pipe is {}", durationText(estimate.microseconds),
       estimate.isCold ? Message("a cold L2") : Message("a warm L2"), pipeText(estimate.bound())},
      {"On published times, the model's error is {} at the median and {} at the 90th percentile",
       percentText(estimate.medianError), percentText(estimate.ninetiethError)}};
  if (estimate.model != "pipes")
    lines.emplace_back(
        "This is the operator's own model, which only ranks tilings; the pipes are a picture");
  if (!estimate.isFitted) lines.emplace_back("The model was not fitted to this chip");
  for (const timeline::BlindSpot spot : estimate.blindSpots)
    lines.emplace_back("It is not ranked, because of {}", describe(spot));
  if (!estimate.borrowed.empty())
    lines.emplace_back("These calls have no published cost, and borrow that of others: {}",
                       join(estimate.borrowed, ", "));
  return lines;
}

Table pipeTable(const timeline::Estimate& estimate) {
  Table table{{{"Pipe"}, {"Busy, estimated", true}}};
  for (const auto& [name, share] : busyShares(estimate))
    table.rows.push_back({{name.text(), percentText(share)}});
  double cores = 0;
  for (const double share : estimate.coreShares)
    cores += share / static_cast<double>(estimate.coreShares.size());
  table.rows.push_back(
      {{Message("All {} cores", estimate.coreShares.size()).text(), percentText(cores)}});
  return table;
}

Table adviceTable(const timeline::Estimate& estimate) {
  Table table{{{"Could save", true}, {"Where"}, {"Advice"}}};
  for (const timeline::Advice& advice : estimate.advice)
    table.rows.push_back({{percentText(advice.gainShare), advice.where(), advice.text().text()}});
  return table;
}

std::vector<Drawing> drawEstimate(const timeline::Estimate& estimate) {
  std::vector<Share> pipes;
  for (const auto& [name, share] : busyShares(estimate)) {
    const bool isBound = name.text() == pipeText(estimate.bound()).text();
    pipes.push_back(
        {name.text(), share, {}, isBound ? Drawing::Tone::Orange : Drawing::Tone::Blue});
  }
  std::vector<int64_t> percents;
  for (const double share : estimate.coreShares) percents.push_back(std::llround(100 * share));
  return {drawShares("How busy the pipes are, estimated", pipes),
          drawPerCore("How busy the cores are, estimated", percents, "% of the time",
                      std::ssize(percents), 1 - timeline::kLeastRankedGap)};
}

}  // namespace tilescope
