#include "report/tuning_drawings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.h"
#include "op/plan_drawings.h"
#include "report/tuning_tables.h"
#include "run/sampling.h"

namespace tilescope {
namespace {

using Tone = Drawing::Tone;

std::string tickText(double microseconds) {
  return fmt::format("{:.{}f}", microseconds, microseconds >= 100 ? 0 : microseconds >= 10 ? 1 : 2);
}

/// Times on a log scale, with a margin at both ends.
class TimeScale {
 public:
  TimeScale(double lowest, double highest) {
    const double margin = std::pow(std::max(highest / std::max(lowest, 1e-3), 1.05), 0.06);
    lowest_ = std::max(lowest, 1e-3) / margin;
    highest_ = std::max(highest, 1e-3) * margin;
  }

  double positionOf(double time) const {
    return std::log(std::clamp(time, lowest_, highest_) / lowest_) / std::log(highest_ / lowest_);
  }

  Drawing::Axis axis(Message title) const {
    Drawing::Axis axis{std::move(title)};
    for (const double tick : roundTicks())
      axis.ticks.push_back({positionOf(tick), fmt::format("{:.8g}", tick)});
    return axis;
  }

 private:
  /// At 1, 2 and 5 times a power of ten; or in a narrow range, at the multiples of one of those.
  std::vector<double> roundTicks() const {
    std::vector<double> ticks;
    const double step = roundStep((highest_ - lowest_) / 5);
    const bool isNarrow = highest_ < 8 * lowest_;
    double tick = isNarrow ? std::ceil(lowest_ / step) * step : roundStep(lowest_);
    while (tick <= highest_) {
      ticks.push_back(tick);
      tick = isNarrow ? tick + step : roundStep(1.5 * tick);
    }
    return ticks;
  }

  double lowest_, highest_;
};

/// A device gives either measurements or estimates, so one chart never has both.
double microsecondsOf(const ScreeningResult* screening) {
  return screening->medianUs.value_or(screening->estimatedUs.value_or(0));
}

std::vector<const ScreeningResult*> timedOn(const Tuning& tuning, const std::string& device) {
  std::vector<const ScreeningResult*> screened;
  for (const ScreeningResult& screening : tuning.screened) {
    if (screening.device == device && microsecondsOf(&screening) > 0)
      screened.push_back(&screening);
  }
  return screened;
}

std::string valueOf(const ScreeningResult& screening, const std::string& knob) {
  return screening.config.values.contains(knob) ? screening.config.choice(knob) : "";
}

/// Numbers by size, and names by alphabet.
using OrderedValues = std::set<std::pair<int64_t, std::string>>;

Drawing::Axis axisOf(const std::string& knob, const OrderedValues& values) {
  Drawing::Axis axis{Message::verbatim(knob)};
  for (const auto& [number, text] : values) {
    axis.ticks.push_back({(axis.ticks.size() + 0.5) / values.size(), text});
  }
  return axis;
}

}  // namespace

Drawing drawSearch(const Tuning& tuning, const std::string& device) {
  const std::vector<const ScreeningResult*> screened = timedOn(tuning, device);
  Drawing drawing{.title = {"Screening, measured on {}", device}, .height = 130};
  if (screened.empty()) return drawing;
  const bool isMeasured = screened.front()->medianUs.has_value();
  if (!isMeasured) drawing.title = {"Screening, estimated by {}", device};
  const auto [fastest, slowest] = std::ranges::minmax(screened, {}, microsecondsOf);
  const TimeScale scale(microsecondsOf(fastest), microsecondsOf(slowest));
  const auto count = static_cast<double>(screened.size());
  drawing.y = scale.axis(isMeasured ? Message("median, µs") : Message("estimated µs"));
  drawing.x = {"trial", {{0.5 / count, "1"}, {1 - 0.5 / count, std::to_string(screened.size())}}};
  drawing.legend = {
      {Tone::Blue, "run now"}, {Tone::Grey, "stored earlier"}, {Tone::Green, "best so far"}};
  Drawing::Line best{{}, Tone::Green};
  for (const ScreeningResult* screening : screened) {
    const Drawing::Point at{(drawing.dots.size() + 0.5) / count,
                            scale.positionOf(microsecondsOf(screening))};
    const bool isFirst = screening == screened.front();
    drawing.dots.push_back(
        {at,
         isFirst               ? Tone::Orange
         : screening->isReused ? Tone::Grey
                               : Tone::Blue,
         isFirst,
         isFirst ? Message("default").text() : "",
         {"{} µs: {}", tickText(microsecondsOf(screening)), screening->config.text()}});
    if (!isFirst) best.points.push_back({at.x, best.points.back().y});
    if (isFirst || at.y < best.points.back().y) best.points.push_back(at);
  }
  drawing.lines.push_back(std::move(best));
  return drawing;
}

Drawing drawHeatMap(const Tuning& tuning, const std::string& device, const std::string& across,
                    const std::string& upwards) {
  const auto keyOf = [](const ScreeningResult& screening, const std::string& knob) {
    const std::string value = valueOf(screening, knob);
    return std::pair(parseInteger(value).value_or(0), value);
  };
  OrderedValues columns;
  OrderedValues rows;
  std::map<std::pair<OrderedValues::key_type, OrderedValues::key_type>, const ScreeningResult*>
      cells;
  double fastest = INFINITY;
  for (const ScreeningResult* screening : timedOn(tuning, device)) {
    const ScreeningResult*& cell = cells[{*columns.insert(keyOf(*screening, across)).first,
                                          *rows.insert(keyOf(*screening, upwards)).first}];
    if (cell == nullptr || microsecondsOf(screening) < microsecondsOf(cell)) cell = screening;
    fastest = std::min(fastest, microsecondsOf(screening));
  }
  Drawing drawing{.title = {"Best screened µs on {}; darker is faster", device},
                  .height = std::clamp(22 * static_cast<int>(rows.size()), 44, 260),
                  .x = axisOf(across, columns),
                  .y = axisOf(upwards, rows),
                  .patches = {{0, 0, 1, 1, Tone::Empty, 0.5, "", "not tried"}}};
  if (!cells.empty() && !cells.begin()->second->medianUs)
    drawing.title = {"Best estimated µs by {}; darker is faster", device};
  const double width = 1.0 / static_cast<double>(std::max<size_t>(columns.size(), 1));
  const double height = 1.0 / static_cast<double>(std::max<size_t>(rows.size(), 1));
  for (const auto& [key, screening] : cells) {
    drawing.patches.push_back(
        {std::distance(columns.begin(), columns.find(key.first)) * width,
         std::distance(rows.begin(), rows.find(key.second)) * height, width, height, Tone::Blue,
         0.08 + 0.92 * std::pow(fastest / microsecondsOf(screening), 3),
         tickText(microsecondsOf(screening)), Message::verbatim(screening->config.text())});
  }
  return drawing;
}

Drawing drawSamples(const Tuning& tuning, const std::string& device) {
  constexpr double kGoldenRatio = 0.6180339887;
  std::vector<std::pair<size_t, const Trial*>> trials;
  double lowest = INFINITY;
  double highest = 0;
  for (size_t i = 0; i < tuning.finals.size(); ++i) {
    const auto& samples = tuning.finals[i].outcome.samplesUs;
    if (tuning.finals[i].device != device || samples.empty()) continue;
    trials.emplace_back(i, &tuning.finals[i]);
    lowest = std::min(lowest, quantile(samples, 0));
    // One interruption must not squeeze all the rest; such samples sit on the top edge.
    highest = std::max(highest, std::min(quantile(samples, 0.95), 1.5 * quantile(samples, 0.75)));
  }
  Drawing drawing{.title = {"The finalists' samples, measured on {}", device}, .height = 130};
  if (trials.empty()) return drawing;
  const TimeScale scale(lowest, highest);
  drawing.y = scale.axis("µs");
  drawing.legend = {{Tone::Green, "median"}};
  const double pitch = 1.0 / static_cast<double>(trials.size());
  double middle = pitch / 2;
  for (const auto& [index, trial] : trials) {
    const bool isDefault = index == 0 || tuning.finals[index - 1].device != device;
    const bool isVendor = !trial->vendorKernel().empty();
    drawing.x.ticks.push_back({middle, isDefault  ? Message("default").text()
                                       : isVendor ? trial->vendorKernel()
                                                  : "#" + std::to_string(index + 1)});
    double offset = 0;
    for (const double sample : trial->outcome.samplesUs) {
      offset = std::fmod(offset + kGoldenRatio, 1);
      drawing.dots.push_back({{middle + (offset - 0.5) * 0.5 * pitch, scale.positionOf(sample)},
                              isDefault  ? Tone::Orange
                              : isVendor ? Tone::Purple
                                         : Tone::Blue});
    }
    const double median = scale.positionOf(trial->outcome.medianUs().value_or(0));
    drawing.lines.push_back(
        {{{middle - 0.4 * pitch, median}, {middle + 0.4 * pitch, median}}, Tone::Green});
    middle += pitch;
  }
  return drawing;
}

std::vector<std::string> variedKnobs(const Tuning& tuning) {
  std::map<std::string, std::map<std::string, double>> bestByValue;
  for (const ScreeningResult& screening : tuning.screened) {
    for (const auto& [knob, value] : screening.config.values) {
      double& best = bestByValue[knob].try_emplace(value, INFINITY).first->second;
      best = std::min(best, screening.medianUs.value_or(INFINITY));
    }
  }
  std::vector<std::pair<double, std::string>> ranked;
  for (const auto& [knob, times] : bestByValue) {
    double worst = 0;
    for (const auto& [value, time] : times) worst = std::max(worst, std::isfinite(time) ? time : 0);
    if (times.size() > 1) ranked.emplace_back(-worst, knob);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> knobs;
  for (auto& [effect, knob] : ranked) knobs.push_back(std::move(knob));
  return knobs;
}

std::vector<Drawing> drawCounts(const Trial& trial, int64_t cores) {
  if (trial.outcome.counts.empty()) return {};
  const std::vector<CoreCounts>& counts = trial.outcome.counts;
  std::vector<int64_t> bytes;
  for (const CoreCounts& core : counts) bytes.push_back(core.bytesIn + core.bytesOut);
  Drawing drawing =
      drawPerCore({"Bytes copied, counted by {}", trial.device}, bytes, "bytes", cores);
  // Charts of the other counts would have the same shape.
  for (size_t core = 0; core < std::min(counts.size(), drawing.patches.size()); ++core) {
    Message& tip = drawing.patches[core].tip;
    tip = Message("{}, in {} copies; {} vector elements", tip,
                  counts[core].copiesIn + counts[core].copiesOut, counts[core].vectorElements);
  }
  return {drawing};
}

}  // namespace tilescope
