#include "analysis/stages.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "analysis/analysis.h"
#include "graph/diff.h"
#include "import/import.h"

namespace tilescope {
namespace {

/// Goes by what the dump says, not by the cut that we would predict from it.
std::pair<StageState, std::string> lookUp(const std::filesystem::path& dump,
                                          const std::string& name) {
  const auto analysis = importGraph(dump).and_then([](Graph graph) {
    return Analysis::of(std::make_shared<const Graph>(std::move(graph)), {});
  });
  if (!analysis) return {StageState::Unreadable, analysis.error().message.text()};
  if (const auto& obstacle = analysis->model().obstacle;
      obstacle && obstacle->code == Errc::NoShapes) {
    return {StageState::Unreadable, obstacle->message.text()};
  }
  const auto id = analysis->graph().findNode(name);
  if (!id) return {StageState::Absent, ""};
  const PartitionNode& node = analysis->model().nodes[*id];
  const Partition& partition = analysis->partition();
  const bool isDynamic = node.hasUnknownShape || node.isMarkedUnknown || node.isForced ||
                         node.runsOnHost ||
                         (partition.isRecorded && partition.placements[*id] == Placement::Dynamic);
  return {isDynamic ? StageState::Dynamic : StageState::Static,
          outputsText(analysis->graph(), analysis->shapes(), *id)};
}

}  // namespace

Result<StageHistory> traceStages(const std::filesystem::path& folder, const std::string& node,
                                 const std::stop_token& stop) {
  StageHistory history;
  history.folder = TS_TRY(scanDumpFolder(folder));
  for (const DumpFile& file : history.folder.files) {
    if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
    auto [state, outputs] =
        node.empty() ? std::pair(StageState::NotAsked, std::string()) : lookUp(file.path, node);
    if (state == StageState::Static) history.turnedDynamic.reset();
    if (state == StageState::Dynamic && !history.turnedDynamic)
      history.turnedDynamic = history.states.size();
    history.states.push_back(state);
    history.outputs.push_back(std::move(outputs));
  }
  if (!node.empty() && std::ranges::max(history.states) < StageState::Static) {
    return fail(Errc::UnknownNode, "{}: no readable stage has a node '{}'", folder.string(), node);
  }
  return history;
}

Message StageHistory::verdict(const std::string& node) const {
  if (!turnedDynamic) return {"{} ends up static", node};
  const std::string& stage = folder.files[*turnedDynamic].name.stage;
  const auto earlier = std::span(states).first(*turnedDynamic);
  if (std::ranges::count(earlier, StageState::Static) > 0)
    return {"{} turns dynamic at {}", node, stage};
  return {"{} is dynamic from where it first appears, at {}", node, stage};
}

void to_json(Json& json, const StageHistory& history) {
  const DumpFolder& folder = history.folder;
  json = {{"stages", Json::array()}, {"best", folder.files[folder.best].path.string()}};
  for (size_t i = 0; i < folder.files.size(); ++i) {
    const DumpFile& file = folder.files[i];
    Json& stage = json["stages"].emplace_back(
        Json{{"stage", file.name.stage}, {"index", file.name.index}, {"file", file.path.string()}});
    if (file.name.graphId) stage["graph_id"] = *file.name.graphId;
    if (history.states[i] != StageState::NotAsked) stage["node"] = stateName(history.states[i]);
  }
  if (!folder.advice.empty()) json["advice"] = folder.advice.text();
  if (history.states.front() != StageState::NotAsked) {
    json["turned_dynamic_at"] =
        history.turnedDynamic ? Json(folder.files[*history.turnedDynamic].name.stage) : Json();
  }
}

std::string stateName(StageState state) {
  constexpr std::array kNames = {"", "unreadable", "absent", "static", "dynamic"};
  return kNames[static_cast<size_t>(state)];
}

}  // namespace tilescope
