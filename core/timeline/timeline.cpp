#include "timeline/timeline.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace tilescope::timeline {
namespace {

// A lane travels as one flat list of integers, with times in picoseconds.
constexpr size_t kWordsInSpan = 8;

Json laneJson(const Timeline::Lane& lane) {
  std::vector<int64_t> words;
  words.reserve(kWordsInSpan * lane.size());
  for (const Timeline::Span& span : lane) {
    words.insert(words.end(),
                 {std::llround(1000 * span.start), std::llround(1000 * (span.end - span.start)),
                  span.site, span.block, span.count, span.rowBytes, span.awaited,
                  static_cast<int64_t>(span.awaitedPipe)});
  }
  return words;
}

Timeline::Lane laneOf(const std::vector<int64_t>& words) {
  Timeline::Lane lane;
  for (size_t at = 0; at + kWordsInSpan <= words.size(); at += kWordsInSpan) {
    const int64_t* word = &words[at];
    lane.push_back({static_cast<double>(word[0]) / 1000,
                    static_cast<double>(word[0] + word[1]) / 1000, static_cast<int32_t>(word[2]),
                    static_cast<int32_t>(word[3]), word[4], word[5], static_cast<int32_t>(word[6]),
                    static_cast<Pipe>(word[7])});
  }
  return lane;
}

}  // namespace

std::vector<Pipe> Timeline::pipesInUse() const {
  std::vector<Pipe> pipes;
  for (size_t pipe = 0; pipe < kPipes; ++pipe) {
    if (std::ranges::any_of(cores, [&](const Core& core) { return !core[pipe].empty(); }) ||
        (finding && indexOf(finding->pipe) == pipe))
      pipes.push_back(static_cast<Pipe>(pipe));
  }
  return pipes;
}

Message Timeline::detailOf(const Span& span, Pipe pipe) {
  if (span.rowBytes > 0) return {"{} × {} B", span.count, span.rowBytes};
  if (span.count == 0) return {"block {}", span.block};
  return pipe == Pipe::Scalar ? Message("{} accesses", span.count)
                              : Message("{} repeats", span.count);
}

void to_json(Json& json, const Timeline& timeline) {
  json = {{"sites", Json::array()},
          {"lanes", Json::array()},
          {"cube", timeline.isOnCubeCores},
          {"end", timeline.end},
          {"cut_short", timeline.isCutShort}};
  for (const Site& site : timeline.sites)
    json["sites"].push_back({site.call, site.file, site.line});
  for (const Timeline::Core& core : timeline.cores) {
    for (const Timeline::Lane& lane : core) json["lanes"].push_back(laneJson(lane));
  }
  if (const auto& mark = timeline.finding)
    json["finding"] = {mark->core, mark->pipe, mark->time, mark->site};
}

void from_json(const Json& json, Timeline& timeline) {
  timeline = {
      .isOnCubeCores = json.at("cube"), .end = json.at("end"), .isCutShort = json.at("cut_short")};
  for (const Json& site : json.at("sites"))
    timeline.sites.push_back({site.at(0), site.at(1), site.at(2)});
  const Json& lanes = json.at("lanes");
  timeline.cores.resize(lanes.size() / kPipes);
  for (size_t i = 0; i < timeline.cores.size() * kPipes; ++i)
    timeline.cores[i / kPipes][i % kPipes] = laneOf(lanes[i]);
  if (const auto mark = json.find("finding"); mark != json.end())
    timeline.finding = {mark->at(0), mark->at(1), mark->at(2), mark->at(3)};
}

}  // namespace tilescope::timeline
