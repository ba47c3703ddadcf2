#include "report/timeline_drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "op/plan_drawings.h"
#include "report/estimate_tables.h"

namespace tilescope {
namespace {

using timeline::Pipe;
using timeline::Timeline;

constexpr int kLanePixels = 22;

Drawing::Tone toneOf(Pipe pipe) {
  switch (pipe) {
    case Pipe::Scalar: return Drawing::Tone::Grey;
    case Pipe::Mte2: return Drawing::Tone::Blue;
    case Pipe::Mte1: return Drawing::Tone::Orange;
    case Pipe::Cube:
    case Pipe::Vector: return Drawing::Tone::Green;
    default: return Drawing::Tone::Purple;
  }
}

/// Ends grow along a lane, as starts do.
Timeline::Lane::const_iterator firstEndingAfter(const Timeline::Lane& lane,
                                                Timeline::Lane::const_iterator from, double time) {
  // Galloping, since the next one to draw is mostly near.
  int64_t stride = 1;
  while (lane.end() - from > stride && from[stride].end <= time) {
    from += stride;
    stride *= 2;
  }
  return std::ranges::upper_bound(from, lane.end() - from > stride ? from + stride : lane.end(),
                                  time, {}, &Timeline::Span::end);
}

class TimelineDrawer {
 public:
  TimelineDrawer(const Timeline& timeline, const TimelineWindow& window)
      : timeline_(timeline),
        window_(window),
        pipes_(timeline.pipesInUse()),
        cores_(std::clamp<int64_t>(std::ssize(timeline.cores) - window.firstCore, 0, window.cores)),
        pitch_(1.0 / static_cast<double>(std::max<int64_t>(1, cores_ * std::ssize(pipes_)))),
        pixel_((window.to - window.from) /
               static_cast<double>(std::max<int64_t>(window.pixels, 1))) {}

  Drawing draw(Message title) && {
    drawing_ = {.title = std::move(title),
                .height = kLanePixels * static_cast<int>(cores_ * std::ssize(pipes_))};
    addTicks();
    for (int64_t core = window_.firstCore; core < window_.firstCore + cores_; ++core) {
      for (const Pipe pipe : pipes_) addLane(core, pipe);
    }
    if (const auto& mark = timeline_.finding;
        mark && isShown(mark->core) && mark->time >= window_.from && mark->time <= window_.to) {
      const std::string place = timeline_.sites[mark->site].place();
      drawing_.dots.push_back({{xOf(mark->time), middleOf(mark->core, mark->pipe)},
                               Drawing::Tone::Alert,
                               true,
                               place,
                               {"the finding at {}", place}});
    }
    return std::move(drawing_);
  }

  const timeline::Site* siteAt(Drawing::Point at) const {
    const auto row = static_cast<int64_t>(std::floor((1 - at.y) / pitch_));
    if (row < 0 || row >= cores_ * std::ssize(pipes_)) return nullptr;
    const Timeline::Lane& lane = timeline_.cores[window_.firstCore + row / std::ssize(pipes_)]
                                                [indexOf(pipes_[row % std::ssize(pipes_)])];
    const double time = std::lerp(window_.from, window_.to, at.x);
    // Of copies that overlap, the later one is drawn on top.
    const auto after = std::ranges::upper_bound(lane, time + pixel_, {}, &Timeline::Span::start);
    return after != lane.begin() && std::prev(after)->end >= time - pixel_
               ? &timeline_.sites[std::prev(after)->site]
               : nullptr;
  }

 private:
  bool isShown(int64_t core) const {
    return core >= window_.firstCore && core < window_.firstCore + cores_;
  }
  double xOf(double time) const {
    return std::clamp((time - window_.from) / (window_.to - window_.from), 0.0, 1.0);
  }
  double middleOf(int64_t core, Pipe pipe) const {
    const int64_t row = (core - window_.firstCore) * std::ssize(pipes_) +
                        (std::ranges::find(pipes_, pipe) - pipes_.begin());
    return 1 - (static_cast<double>(row) + 0.5) * pitch_;
  }

  void addTicks() {
    const double step = roundStep((window_.to - window_.from) / 8);
    for (const double time : ticksBetween(window_.from, window_.to, step))
      drawing_.x.ticks.push_back({xOf(time), fmt::format("{:.8g}", time / 1000)});
    drawing_.x.title =
        timeline_.isCutShort
            ? Message("estimated µs; calls after the first {} are left out", Timeline::kMostSpans)
            : Message("estimated µs");
  }

  void addLane(int64_t core, Pipe pipe) {
    const double middle = middleOf(core, pipe);
    drawing_.y.ticks.push_back({middle, cores_ > 1 ? Message("{}: {}", core, pipeText(pipe)).text()
                                                   : pipeText(pipe).text()});
    drawing_.patches.push_back(
        {0, middle - 0.42 * pitch_, 1, 0.84 * pitch_, Drawing::Tone::Empty, 0.5, "", {}, false});
    const Timeline::Lane& lane = timeline_.cores[core][indexOf(pipe)];
    double lastArrow = -INFINITY;
    for (auto span = firstEndingAfter(lane, lane.begin(), window_.from);
         span != lane.end() && span->start < window_.to;) {
      // Calls of under three pixels are drawn as one stretch, up to the next gap or wide call.
      const bool isWide = span->end - span->start >= 3 * pixel_;
      auto next = firstEndingAfter(lane, span, isWide ? span->end : span->end + pixel_);
      while (!isWide && next != lane.end() && next->start < window_.to &&
             next->start <= std::prev(next)->end + pixel_ && next->end - next->start < 3 * pixel_)
        next = firstEndingAfter(lane, next, next->end + pixel_);
      addPatch(*span, std::prev(next)->end, next - span, pipe, middle);
      if (span->awaited >= 0 && span->start >= std::max(window_.from, lastArrow + 14 * pixel_) &&
          next - span == 1) {
        addArrow(core, *span, pipe);
        lastArrow = span->start;
      }
      span = next;
    }
  }

  void addPatch(const Timeline::Span& span, double end, int64_t calls, Pipe pipe, double middle) {
    const timeline::Site& site = timeline_.sites[span.site];
    drawing_.patches.push_back(
        {xOf(span.start), middle - 0.42 * pitch_, xOf(end) - xOf(span.start), 0.84 * pitch_,
         toneOf(pipe), calls > 1 ? 0.6 : 0.4, calls > 1 ? "" : site.call,
         calls > 1 ? Message("{} calls; zoom in to see them", calls)
                   : Message("{} {}: {}, {} ns", site.call, site.place(),
                             Timeline::detailOf(span, pipe), std::llround(span.end - span.start))});
  }

  void addArrow(int64_t core, const Timeline::Span& span, Pipe pipe) {
    const double from = middleOf(core, span.awaitedPipe);
    const double direction = middleOf(core, pipe) > from ? 1 : -1;
    const Drawing::Point tip{xOf(span.start), middleOf(core, pipe) - 0.1 * direction * pitch_};
    const double wing = 3 / static_cast<double>(window_.pixels);
    const double back = tip.y - 0.25 * direction * pitch_;
    drawing_.lines.push_back({{{tip.x, from}, tip, {tip.x - wing, back}, tip, {tip.x + wing, back}},
                              Drawing::Tone::Grey});
  }

  const Timeline& timeline_;
  const TimelineWindow& window_;
  std::vector<Pipe> pipes_;
  int64_t cores_;
  /// The height of a lane, and the time in a pixel.
  double pitch_, pixel_;
  Drawing drawing_;
};

}  // namespace

TimelineWindow TimelineWindow::of(const Timeline& timeline) {
  return {0, std::max(timeline.end, 1.0), timeline.finding ? timeline.finding->core : 0};
}

Message timelineTitle(const Trial& trial) {
  const auto& estimate = trial.outcome.estimate;
  return estimate ? Message("{}, estimated: {} {}", durationText(estimate->microseconds),
                            trial.workload.op, trial.config.text())
                  : Message("Up to the finding: {} {}", trial.workload.op, trial.config.text());
}

Drawing drawTimeline(const Timeline& timeline, const TimelineWindow& window, Message title) {
  return TimelineDrawer(timeline, window).draw(std::move(title));
}

const timeline::Site* findSiteAt(const Timeline& timeline, const TimelineWindow& window,
                                 Drawing::Point at) {
  return TimelineDrawer(timeline, window).siteAt(at);
}

}  // namespace tilescope
