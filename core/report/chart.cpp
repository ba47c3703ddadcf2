#include "report/chart.h"

#include <fmt/format.h>

#include "base/text.h"

namespace tilescope {

double Chart::tallest() const {
  double most = 0;
  for (const Bar& bar : bars) most = std::max(most, bar.value);
  return most > 0 ? most : 1;
}

Chart sweepChart(const Sweep& sweep) {
  Chart chart{"Estimated host time for each run, in µs, by sort and threshold"};
  for (const SweepRow& row : sweep.rows) {
    const Partition& partition = row.analysis.partition();
    chart.bars.push_back({fmt::format("{} {}", nameOf(partition.options.topoSort),
                                      partition.options.staticOpsLowerLimit),
                          row.metrics.estimatedHostUs,
                          partition.failure ? Message("fails").text()
                                            : fmt::format("{:.0f}", row.metrics.estimatedHostUs)});
  }
  chart.bars[sweep.recommended].isMarked = true;
  return chart;
}

Chart wasteChart(const GearPlan& plan) {
  Chart chart{"Padding, by the number of gears"};
  for (const double waste : plan.wasteByBudget) {
    chart.bars.push_back({std::to_string(chart.bars.size() + 1), waste, percentText(waste)});
  }
  chart.bars.back().isMarked = true;
  return chart;
}

}  // namespace tilescope
