#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/text.h"
#include "partition/frames.h"
#include "report/json.h"
#include "report/partition_tables.h"

namespace tilescope {
namespace {

Json optionsOf(const PartitionOptions& options) {
  return {{kThresholdOption, options.staticOpsLowerLimit},
          {kTopoSortOption, nameOf(options.topoSort)},
          {"train", options.train},
          {"merge_known_first", options.mergeKnownFirst},
          {"memory_priority", options.memoryPriority},
          {"host_exec", options.hostExec},
          {"host_scheduling_max_threshold", options.hostSchedulingMaxThreshold},
          {"tiling_sink_ops", options.tilingSinkOps}};
}

Json metricsOf(const PartitionMetrics& metrics) {
  return {{"static_clusters", metrics.staticClusters},
          {"dynamic_clusters", metrics.dynamicClusters},
          {"static_nodes", metrics.staticNodes},
          {"dynamic_nodes", metrics.dynamicNodes},
          {"static_share", metrics.staticShare},
          {"boundary_bytes", metrics.boundaryBytes},
          {"boundary_tensors_of_unknown_size", metrics.boundaryTensorsOfUnknownSize},
          {"estimated_host_us", metrics.estimatedHostUs},
          {"flops", amountJson(metrics.flops)},
          {"static_flops_share", metrics.staticFlopsShare},
          {"flops_assume_sizes", metrics.assumesSizes}};
}

Json causesOf(const Analysis& analysis, const CauseSet& causes) {
  Json list = Json::array();
  for (const CauseId id : causes) list.push_back(causeJson(analysis, id));
  return list;
}

}  // namespace

Json causeJson(const Analysis& analysis, CauseId id) {
  const Cause& cause = analysis.causes().all()[id];
  return {{"key", cause.key()},
          {"kind", nameOf(cause.kind)},
          {"name", cause.name},
          {"node", analysis.graph().pathOf(cause.node)},
          {"type", analysis.graph().nodes[cause.node].type},
          {"description", cause.description().text()},
          {"remedy", cause.remedy().text()}};
}

Json partitionJson(const Analysis& analysis) {
  const Graph& graph = analysis.graph();
  const Partition& partition = analysis.partition();
  Json json = {{"fidelity", partition.fidelity()}, {"recorded", partition.isRecorded}};
  if (!partition.isRecorded) json["options"] = optionsOf(partition.options);
  if (!partition.cycle.empty()) json["cycle"] = pathsOf(graph, partition.cycle);
  if (partition.failure) {
    json["error"] = nameOf(partition.failure->code);
    json["message"] = partition.failure->message.text();
    return json;
  }
  const GraphWork work = countWork(analysis);
  Json clusters = Json::array();
  // Apart, so that `clusters` can still be compared whole with GE's.
  Json clusterWork = Json::array();
  for (const Cluster& cluster : partition.clusters) {
    std::vector<std::string> names;
    for (const NodeId id : cluster.nodes) names.push_back(graph.nodes[id].name);
    std::ranges::sort(names);
    clusters.push_back({{"graph", graph.subgraphs[cluster.unit].name},
                        {"kind", nameOf(cluster.kind)},
                        {"nodes", names}});
    clusterWork.push_back(workJson(work.of(cluster.nodes)));
  }
  std::set<std::string> unknownGraphs;
  for (const SubgraphId id : partition.unknownGraphs)
    unknownGraphs.insert(graph.subgraphs[id].name);
  json.update(metricsOf(measurePartition(analysis)));
  json["clusters"] = std::move(clusters);
  json["cluster_work"] = std::move(clusterWork);
  json["unknown_graphs"] = unknownGraphs;
  if (!partition.cycle.empty()) json["cyclic"] = true;
  json["warnings"] = textsOf(warningsOf(analysis));
  return json;
}

Json fullPartitionJson(const Analysis& analysis) {
  const Graph& graph = analysis.graph();
  Json frames = Json::array();
  for (const Frame& frame : buildFrames(analysis.model(), analysis.partition())) {
    Json inputs = Json::array();
    for (const Frame::Input& input : frame.inputs)
      inputs.push_back(graph.tensors[input.tensor].name);
    Json outputs = Json::array();
    for (const TensorId output : frame.outputs) outputs.push_back(graph.tensors[output].name);
    frames.push_back({{"cluster", frame.cluster},
                      {"subgraph", frame.subgraphName},
                      {"call", frame.callName},
                      {"inputs", std::move(inputs)},
                      {"outputs", std::move(outputs)}});
  }
  std::vector<NodeId> nodes(graph.nodes.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  Json json = partitionJson(analysis);
  if (!analysis.partition().isRecorded) json["frames"] = std::move(frames);
  json["nodes"] = nodesJson(analysis, nodes);
  return json;
}

Json chainJson(const Analysis& analysis, NodeId id, const Chain& chain) {
  const Graph& graph = analysis.graph();
  Json links = Json::array();
  for (const auto& [node, reason] : chain.links) {
    links.push_back({{"node", graph.pathOf(node)},
                     {"reason", nameOf(reason.kind)},
                     {"description", describe(reason, graph).text()}});
  }
  return {{"fidelity", analysis.partition().fidelity()},
          {"node", graph.pathOf(id)},
          {"placement", nameOf(analysis.partition().placements[id])},
          {"chain", std::move(links)},
          {"causes", causesOf(analysis, chain.causes)}};
}

Json explanationJson(const Analysis& analysis, const Explanation& explanation) {
  Json causes = Json::array();
  for (const auto& [id, affected, work] : explanation.causes) {
    causes.emplace_back(causeJson(analysis, id))["affects"] = affected;
    causes.back().update(workJson(work));
  }
  Json groups = Json::array();
  for (const auto& [members, affected, work] : explanation.groups) {
    Json keys = Json::array();
    for (const CauseId id : members.causes) keys.push_back(analysis.causes().all()[id].key());
    groups.push_back(
        {{"pattern", members.pattern}, {"causes", std::move(keys)}, {"affects", affected}});
    groups.back().update(workJson(work));
  }
  const GraphWork work = countWork(analysis);
  Json sets = Json::array();
  for (const Remedy& remedy : explanation.remedies) {
    sets.push_back({{"causes", causesOf(analysis, remedy.causes)},
                    {"affects", remedy.affected.size()},
                    {"frees", remedy.freed.size()},
                    {"frees_flops", amountJson(work.of(remedy.freed).flops)},
                    {"remedy", join(adviceFor(analysis, remedy), "; ")},
                    {"flags", changesBetween(analysis.settings(), remedy.settings)},
                    {"affected_nodes", pathsOf(analysis.graph(), remedy.affected)},
                    {"freed_nodes", pathsOf(analysis.graph(), remedy.freed)}});
  }
  return {{"fidelity", analysis.partition().fidelity()},
          {"dynamic_nodes", analysis.partition().count(Placement::Dynamic)},
          {"static_share", analysis.partition().staticShare()},
          {"flops", amountJson(work.total.flops)},
          {"static_flops_share", work.staticFlopsShare},
          {"causes", std::move(causes)},
          {"groups", std::move(groups)},
          {"sets", std::move(sets)}};
}

Json atcJson(const AtcCommand& command) {
  return {{"atc_command", command.text.empty() ? Json() : Json(command.text)},
          {"atc_notes", textsOf(command.notes)}};
}

Json sweepJson(const Sweep& sweep, const AtcTarget& target) {
  Json outcomes = Json::array();
  for (const SweepRow& row : sweep.rows) {
    const Partition& partition = row.analysis.partition();
    Json outcome = {{"fidelity", partition.fidelity()},
                    {"binding", changesBetween({}, {.binding = row.analysis.settings().binding})},
                    {"options", optionsOf(partition.options)},
                    {"settings", Json::array()},
                    {"atc_flags", atcArguments(row.analysis)},
                    {"ge_options", geOptions(partition.options)}};
    outcome.update(atcJson(makeAtcCommand(row.analysis, target)));
    for (const auto& [sort, threshold] : row.points) {
      outcome["settings"].push_back(
          {{kThresholdOption, threshold}, {kTopoSortOption, nameOf(sort)}});
    }
    outcome.update(partition.failure ? Json{{"error", nameOf(partition.failure->code)}}
                                     : metricsOf(row.metrics));
    if (!partition.failure && !partition.cycle.empty()) outcome["cyclic"] = true;
    outcomes.push_back(std::move(outcome));
  }
  Json json = {{"cost_model",
                {{"label", "estimated"},
                 {"dynamic_node_us", sweep.costs.dynamicNodeUs},
                 {"static_launch_us", sweep.costs.staticLaunchUs},
                 {"fitted_runs", sweep.costs.fittedRuns}}},
               {"current", sweep.current},
               {"recommended", sweep.recommended},
               {"outcomes", std::move(outcomes)}};
  const Analysis& best = sweep.rows[sweep.recommended].analysis;
  json.update(atcJson(makeAtcCommand(best, target)));
  if (const auto& plain = sweep.bestAtDefaultThreshold) {
    Json& other = json["at_default_threshold"] = metricsOf(measurePartition(*plain, sweep.costs));
    other["options"] = optionsOf(plain->partition().options);
    other.update(atcJson(makeAtcCommand(*plain, target)));
  }
  json["warnings"] = textsOf(warningsOf(best));
  return json;
}

}  // namespace tilescope
