#include "report/profile_drawing.h"

#include <algorithm>
#include <map>

#include "base/sorted.h"
#include "base/text.h"
#include "op/plan_drawings.h"
#include "report/bar_charts.h"

namespace tilescope {
namespace {

/// Tasks, one after another, that are drawn as one patch.
struct Burst {
  double start, end, busyUs;
  int64_t tasks;
  const Profile::Kernel* first;
};

/// A spreadsheet rounds start times to a few digits when it saves them, which makes them all alike.
bool hasStartTimes(const Profile& profile) {
  std::vector<double> starts;
  for (const Profile::Row& row : profile.rows) starts.push_back(row.startUs);
  sortUnique(starts);
  return starts.front() >= 0 && 2 * starts.size() > profile.rows.size();
}

/// Each task alone, by the kind of its core, from time 0. Past a dozen kinds, the rest share a
/// lane.
std::map<std::string, std::vector<Burst>> lanesOf(const Profile& profile, bool usesStartTimes) {
  constexpr size_t kMostKinds = 12;
  const double origin = std::ranges::min(profile.rows, {}, &Profile::Row::startUs).startUs;
  std::map<std::string, std::vector<Burst>> lanes;
  double lastEnd = 0;
  for (const Profile::Row& row : profile.rows) {
    const double start =
        usesStartTimes ? row.startUs - origin : lastEnd + std::max(row.waitUs, 0.0);
    lastEnd = start + row.timeUs;
    const Profile::Kernel& kernel = profile.kernels[row.kernel];
    const bool hasOwnLane = lanes.size() < kMostKinds || lanes.contains(kernel.core);
    lanes[hasOwnLane ? kernel.core : "…"].push_back({start, lastEnd, row.timeUs, 1, &kernel});
  }
  return lanes;
}

/// Joins the tasks that would fall within `grain`, so that the patches are few however long the
/// profile is.
std::vector<Burst> joinCloseTasks(std::vector<Burst> tasks, double grain) {
  std::ranges::sort(tasks, {}, &Burst::start);
  std::vector<Burst> bursts;
  for (const Burst& task : tasks) {
    if (bursts.empty() || task.end > std::max(bursts.back().start + grain, bursts.back().end)) {
      bursts.push_back(task);
      continue;
    }
    Burst& last = bursts.back();
    last = {last.start, std::max(last.end, task.end), last.busyUs + task.busyUs, last.tasks + 1,
            last.first};
  }
  return bursts;
}

Drawing::Axis timeAxis(double totalUs) {
  Drawing::Axis axis;
  for (const double time : ticksBetween(0, totalUs, roundStep(totalUs / 8)))
    axis.ticks.push_back({time / totalUs, time > 0 ? durationText(time) : "0"});
  return axis;
}

Drawing drawTasks(const Profile& profile) {
  constexpr double kGrainsAcross = 600;
  const bool usesStartTimes = hasStartTimes(profile);
  auto lanes = lanesOf(profile, usesStartTimes);
  double totalUs = 1e-3;
  for (const auto& [core, tasks] : lanes)
    totalUs = std::max(totalUs, std::ranges::max(tasks, {}, &Burst::end).end);

  Drawing drawing{
      .title = usesStartTimes
                   ? Message("When each kind of core works, imported")
                   : Message("The tasks in the file's order, each after its wait, imported"),
      .height = 22 * static_cast<int>(lanes.size()),
      .x = timeAxis(totalUs)};
  const double pitch = 1.0 / static_cast<double>(lanes.size());
  for (auto& [core, tasks] : lanes) {
    const Drawing::Tone tone = Drawing::toneOf(std::ssize(drawing.y.ticks));
    const double bottom = 1 - pitch * static_cast<double>(drawing.y.ticks.size() + 1);
    drawing.y.ticks.push_back({bottom + pitch / 2, shortened(core, 24)});
    drawing.patches.push_back(
        {0, bottom + 0.08 * pitch, 1, 0.84 * pitch, Drawing::Tone::Empty, 0.5, "", {}, false});
    for (const Burst& burst : joinCloseTasks(std::move(tasks), totalUs / kGrainsAcross)) {
      const std::string time = durationText(burst.busyUs);
      drawing.patches.push_back(
          {burst.start / totalUs, bottom + 0.08 * pitch, (burst.end - burst.start) / totalUs,
           0.84 * pitch, tone, 0.5, burst.tasks == 1 ? burst.first->type : "",
           burst.tasks == 1
               ? Message("{}: {}", burst.first->name, time)
               : Message("{} tasks from {} on: {}", burst.tasks, burst.first->name, time)});
    }
  }
  return drawing;
}

}  // namespace

std::vector<Drawing> drawProfile(const ProfileReport& report) {
  std::vector drawings = {drawOperatorShares(report)};
  const Profile& profile = *report.profile;
  if (profile.kind == Profile::Kind::Tasks && !profile.rows.empty())
    drawings.push_back(drawTasks(profile));
  return drawings;
}

}  // namespace tilescope
