#include "export/trace.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace tilescope {
namespace {

using timeline::Timeline;

/// By pipe: the simulator's name of its lane, and the colour that it gives it.
constexpr std::array<std::pair<const char*, const char*>, timeline::kPipes> kTraceLanes = {
    {{"SCALAR", "startup"},
     {"MTE2", "thread_state_iowait"},
     {"MTE1", "thread_state_runnable"},
     {"CUBE", "rail_animation"},
     {"FIXP", "thread_state_unknown"},
     {"VECTOR", "cq_build_failed"},
     {"MTE3", "rail_response"}}};

class TraceWriter {
 public:
  explicit TraceWriter(const Timeline& timeline) : timeline_(timeline) {
    for (const timeline::Site& site : timeline.sites)
      quotedSites_.emplace_back(compactJson(site.call), compactJson(site.place()));
  }

  std::string write() && {
    for (size_t core = 0; core < timeline_.cores.size(); ++core) {
      add(core, 0, R"("ph":"M","name":"process_sort_index","args":{{"sort_index":{}}})", core);
      for (size_t pipe = 0; pipe < timeline::kPipes; ++pipe) addLane(core, pipe);
    }
    if (const auto& mark = timeline_.finding) {
      add(mark->core, indexOf(mark->pipe),
          R"("ph":"X","name":"FINDING","ts":{:.3f},"dur":0,"cname":"terrible","args":{{"code":{}}})",
          microseconds(mark->time), quotedSites_[mark->site].second);
    }
    return std::move(events_);
  }

 private:
  /// Readers keep whole nanoseconds, and slices that touch must not come to overlap there.
  static double microseconds(double nanoseconds) { return std::round(nanoseconds) / 1000; }

  template <typename... Args>
  void add(size_t core, size_t pipe, fmt::format_string<Args...> fields, Args&&... args) {
    const std::string process = timeline_.isOnCubeCores
                                    ? fmt::format("core{}.cubecore0", core)
                                    : fmt::format("core{}.veccore{}", core / 2, core % 2);
    events_ += events_.empty() ? "\n{" : ",\n{";
    fmt::format_to(std::back_inserter(events_), fields, std::forward<Args>(args)...);
    fmt::format_to(std::back_inserter(events_), R"(,"pid":"{}","tid":"{}"}})", process,
                   kTraceLanes[pipe].first);
  }

  void addLane(size_t core, size_t pipe) {
    const Timeline::Lane& lane = timeline_.cores[core][pipe];
    if (!lane.empty())
      add(core, pipe, R"("ph":"M","name":"thread_sort_index","args":{{"sort_index":{}}})", pipe);
    for (size_t i = 0; i < lane.size(); ++i) {
      const Timeline::Span& span = lane[i];
      if (span.awaited >= 0)
        addArrow(core, indexOf(span.awaitedPipe), pipe, microseconds(span.start));
      // The slices of a lane must nest, so a copy is drawn only up to the start of the next.
      const double end = i + 1 < lane.size() ? std::min(span.end, lane[i + 1].start) : span.end;
      add(core, pipe,
          R"("ph":"X","name":{},"ts":{:.3f},"dur":{:.3f},"cname":"{}","args":{{"code":{},"detail":{}}})",
          quotedSites_[span.site].first, microseconds(span.start),
          microseconds(end) - microseconds(span.start), kTraceLanes[pipe].second,
          quotedSites_[span.site].second,
          compactJson(Timeline::detailOf(span, static_cast<timeline::Pipe>(pipe)).text()));
    }
  }

  /// A flag on each of the two lanes, and a flow between them. Each takes the last nanosecond
  /// before `end`, since Perfetto sorts an end ahead of a beginning at the same time.
  void addArrow(size_t core, size_t from, size_t to, double end) {
    const double time = end - 0.001;
    const int64_t flow = ++ids_;
    for (const size_t pipe : {from, to}) {
      const int64_t flag = ++ids_;
      const auto addFlag = [&](const char* phase, double at) {
        add(core, pipe, R"("ph":"{}","name":"{}","id":{},"ts":{:.3f},"cname":"{}")", phase,
            pipe == from ? "SET_FLAG" : "WAIT_FLAG", flag, at, pipe == from ? "black" : "yellow");
      };
      addFlag("B", time);
      add(core, pipe, R"("ph":"{}","name":"flow","id":{},"cat":"{}To{}","ts":{:.3f})",
          pipe == from ? "s" : "t", flow, kTraceLanes[from].first, kTraceLanes[to].first, time);
      addFlag("E", end);
    }
  }

  const Timeline& timeline_;
  /// Each call's name and place, as JSON.
  std::vector<std::pair<std::string, std::string>> quotedSites_;
  std::string events_;
  int64_t ids_ = 0;
};

}  // namespace

std::string traceOf(const Trial& trial) {
  Json about = {{"label", "estimated"},
                {"workload", trial.workload.text()},
                {"soc", trial.soc},
                {"config", trial.config.text()},
                {"cache", trial.coldCache ? "cold" : "warm"}};
  if (const auto& estimate = trial.outcome.estimate) {
    about["estimated_us"] = estimate->microseconds;
    about["median_error"] = estimate->medianError;
  }
  // Insight knows an operator's timeline by `profilingType` before the first bracket.
  return fmt::format(
             R"({{"displayTimeUnit":"ns","profilingType":"op","schemaVersion":{},"traceEvents":[{}],"otherData":{}}})",
             trial.outcome.timeline->cores.size() > 1 ? 2 : 1,
             TraceWriter(*trial.outcome.timeline).write(), compactJson(about)) +
         "\n";
}

}  // namespace tilescope
