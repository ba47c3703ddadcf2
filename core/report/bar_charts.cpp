#include "report/bar_charts.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace tilescope {
namespace {

template <typename Value>
std::span<const Value> firstFew(const std::vector<Value>& values) {
  constexpr size_t kMostShares = 8;
  return std::span(values).first(std::min(values.size(), kMostShares));
}

struct Bar {
  std::string label;
  double value;
  std::string valueText;
};

Drawing drawBars(Message title, const std::vector<Bar>& bars, size_t marked) {
  constexpr size_t kFewestColumns = 6;
  constexpr double kBarShareOfColumn = 0.7;
  // The rest of the height is for the value above the tallest bar.
  constexpr double kTallestBar = 0.8;
  const double column = 1.0 / static_cast<double>(std::max(bars.size(), kFewestColumns));
  const double largest = std::ranges::max(bars, {}, &Bar::value).value;

  Drawing drawing{.title = std::move(title), .height = 90};
  for (size_t i = 0; i < bars.size(); ++i) {
    const Bar& bar = bars[i];
    const double middle = (static_cast<double>(i) + 0.5) * column;
    const double width = kBarShareOfColumn * column;
    drawing.patches.push_back({.x = middle - width / 2,
                               .y = 0,
                               .width = width,
                               .height = largest > 0 ? kTallestBar * bar.value / largest : 0,
                               .tone = i == marked ? Drawing::Tone::Blue : Drawing::Tone::Grey,
                               .strength = 0.35,
                               .tip = {"{}: {}", bar.label, bar.valueText},
                               .caption = bar.valueText});
    drawing.x.ticks.push_back({middle, bar.label});
  }
  return drawing;
}

}  // namespace

Drawing drawSweep(const Sweep& sweep) {
  std::vector<Bar> bars;
  for (const SweepRow& row : sweep.rows) {
    const Partition& partition = row.analysis.partition();
    const PartitionOptions& options = partition.options;
    const double time = row.metrics.estimatedHostUs;
    bars.push_back({fmt::format("{}, {}", options.staticOpsLowerLimit, nameOf(options.topoSort)),
                    time,
                    partition.failure ? Message("fails").text() : fmt::format("{:.0f}", time)});
  }
  return drawBars("Estimated host time for each run, in µs, by threshold and node order", bars,
                  sweep.recommended);
}

Drawing drawShares(Message title, const std::vector<Share>& shares) {
  Drawing drawing{.title = std::move(title),
                  .height = 20 * static_cast<int>(shares.size()),
                  .x = {{}, {{0, "0%"}, {0.5, "50%"}, {1, "100%"}}}};
  const double pitch = 1.0 / static_cast<double>(std::max<size_t>(shares.size(), 1));
  double top = 1;
  for (const auto& [name, share, amount, tone] : shares) {
    drawing.y.ticks.push_back({top - pitch / 2, name + "  " + percentText(share)});
    top -= pitch;
    const Message tip("{}: {}", name, amount.empty() ? percentText(share) : amount);
    drawing.patches.push_back(
        {0, top + pitch / 10, 1, 0.8 * pitch, Drawing::Tone::Empty, 0.5, "", tip});
    drawing.patches.push_back({0, top + pitch / 10, share, 0.8 * pitch, tone, 0.5, amount, tip});
  }
  return drawing;
}

Drawing drawCauseShares(const Analysis& analysis, const Explanation& explanation) {
  constexpr size_t kLongestName = 40;
  const auto all = static_cast<double>(analysis.partition().count(Placement::Dynamic));
  std::vector<Share> shares;
  for (const Explanation::Group& group : firstFew(explanation.groups)) {
    const std::vector<CauseId>& causes = group.members.causes;
    std::string name = shortened(analysis.causes().all()[causes.front()].name, kLongestName);
    if (causes.size() > 1) name += fmt::format(" +{}", causes.size() - 1);
    shares.push_back({name, std::min(1.0, static_cast<double>(group.affected) / all),
                      Message("{} nodes", group.affected).text(), Drawing::Tone::Orange});
  }
  return drawShares("The share of the dynamic nodes that each cause affects", shares);
}

Drawing drawOperatorShares(const ProfileReport& report) {
  std::vector<Share> shares;
  for (const ProfileReport::Total& total : firstFew(report.operators))
    shares.push_back({total.name, report.totalUs > 0 ? total.timeUs / report.totalUs : 0,
                      durationText(total.timeUs)});
  return drawShares("Where the time goes, imported", shares);
}

Drawing drawWaste(const GearPlan& plan) {
  std::vector<Bar> bars;
  for (const double waste : plan.wasteByBudget)
    bars.push_back({std::to_string(bars.size() + 1), waste, percentText(waste)});
  return drawBars("Padding, by the number of gears", bars, bars.size() - 1);
}

}  // namespace tilescope
