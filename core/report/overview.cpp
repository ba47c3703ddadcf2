#include "report/overview.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "analysis/summary.h"
#include "analysis/sweep.h"
#include "base/text.h"
#include "draw/brief_shapes.h"
#include "draw/node_kinds.h"
#include "report/verdict_text.h"

namespace tilescope {
namespace {

double countParameters(const Graph& graph) {
  double count = 0;
  for (TensorId id = 0; id < std::ssize(graph.tensors); ++id) {
    if (const auto shape = constantShapeOf(graph, id))
      count += std::accumulate(shape->begin(), shape->end(), 1.0, std::multiplies());
  }
  return count;
}

/// "batch = 8", for each dimension that `to` binds otherwise than `from`.
std::vector<std::string> bindingChanges(const Binding& from, const Binding& to) {
  std::vector<std::string> changes;
  for (const auto& [name, range] : to.dims) {
    const auto old = from.dims.find(name);
    if (old == from.dims.end() || old->second != range)
      changes.push_back(name + " = " + range.text());
  }
  for (const auto& [name, range] : from.dims) {
    if (!to.dims.contains(name)) changes.push_back(Message("{} free", name).text());
  }
  if (to.inputs != from.inputs && !to.inputs.empty()) changes.push_back(to.inputShapesText());
  return changes;
}

/// The names of the causes of one kind, "dim:" or "node:", that only `to` takes as removed.
std::vector<std::string> removalChanges(const Settings& from, const Settings& to,
                                        std::string_view kind) {
  std::vector<std::string> names;
  for (const std::string& key : to.assumptions.removedCauses) {
    if (key.starts_with(kind) && !from.assumptions.removedCauses.contains(key))
      names.push_back(key.substr(kind.size()));
  }
  return names;
}

}  // namespace

Message staticShareText(const Analysis& analysis) {
  if (analysis.partition().failure) return analysis.partition().failure->message;
  const PartitionMetrics metrics = measurePartition(analysis);
  return {"{} static by nodes, and {} by work", percentText(metrics.staticShare),
          percentText(metrics.staticFlopsShare)};
}

Message staticShareText(const Analysis& analysis, std::span<const NodeId> nodes) {
  const auto countOf = [&](Placement placement) {
    return std::ranges::count(nodes, placement,
                              [&](NodeId id) { return analysis.partition().placements[id]; });
  };
  return {"{} static and {} dynamic nodes", countOf(Placement::Static),
          countOf(Placement::Dynamic)};
}

std::vector<Message> modelFacts(const Analysis& analysis) {
  constexpr size_t kMostListed = 4;
  const Graph& graph = analysis.graph();
  const BriefShapes brief(graph, analysis.shapes());
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  for (const NodeId id : graph.subgraphs[kRoot].nodes) {
    const Node& node = graph.nodes[id];
    if (node.isData() && !node.outputs.empty() && node.outputs.front() != kNone)
      inputs.push_back(node.name + " " + brief.shapeText(node.outputs.front()));
    for (const TensorId tensor : node.type == "NetOutput" ? node.inputs : std::vector<TensorId>()) {
      if (tensor != kNone)
        outputs.push_back(graph.tensors[tensor].name + " " + brief.shapeText(tensor));
    }
  }
  const Message format = graph.isOnnx() ? Message("ONNX, opset {}", graph.opset)
                                        : Message("A GE graph ({})", nameOf(graph.format));
  std::vector<Message> facts = {{"{}, with {} parameters", format,
                                 std::string(trim(amountText(countParameters(graph), "")))}};
  if (!inputs.empty()) facts.emplace_back("Inputs: {}", listText(inputs, kMostListed));
  if (!outputs.empty()) facts.emplace_back("Outputs: {}", listText(outputs, kMostListed));
  if (!brief.key().empty())
    facts.emplace_back("Free sizes: {}", listText(brief.key(), 2 * kMostListed));
  return facts;
}

Table typeTable(const Analysis& analysis, std::span<const NodeId> among) {
  const Graph& graph = analysis.graph();
  std::vector<NodeId> nodes;
  std::ranges::copy_if(among, std::back_inserter(nodes),
                       [&](NodeId id) { return analysis.partition().runs(id); });
  Table table{{{"Nodes", true}, {"Operator"}}};
  std::map<std::string, size_t> rows;
  for (const auto& [type, count] : countTypes(graph, nodes)) {
    rows[type] = table.rows.size();
    table.rows.push_back({{std::to_string(count), type}});
  }
  for (const NodeId id : nodes) {
    if (const auto row = rows.find(graph.nodes[id].type); row != rows.end())
      table.rows[row->second].nodes.push_back(id);
  }
  return table;
}

Message remedyText(const Analysis& analysis, const Remedy& remedy) {
  auto sizes = bindingChanges(analysis.settings().binding, remedy.settings.binding);
  // No sample size suits these, so they are only taken as fixed.
  for (const std::string& name : removalChanges(analysis.settings(), remedy.settings, "dim:"))
    sizes.push_back(Message("a size for {}", name).text());
  const auto removed = removalChanges(analysis.settings(), remedy.settings, "node:");
  const Message action = removed.empty() ? Message("Set {}", listText(sizes, 4))
                         : sizes.empty() ? Message("Rewrite or split at {}", listText(removed))
                                         : Message("Set {}, and rewrite or split at {}",
                                                   listText(sizes, 4), listText(removed));
  return {"{}: {} more nodes turn static", action, remedy.freed.size()};
}

Table remedySentenceTable(const Analysis& analysis, const Explanation& explanation) {
  Table table{{{"Remedy"}}};
  for (const Remedy& remedy : explanation.remedies)
    table.rows.push_back({{remedyText(analysis, remedy).text()}, remedy.freed});
  return table;
}

Table problemTable(const std::vector<Message>& notes, const Analysis* analysis,
                   const Trial* lastRun) {
  Table table{{{"Problem"}}};
  if (lastRun != nullptr && !lastRun->outcome.detail.empty())
    table.rows.push_back(
        {{Message("{}: {}", verdictHeadline(*lastRun), lastRun->outcome.detail).text()}});
  for (const Message& note : notes) table.rows.push_back({{note.text()}});
  if (analysis == nullptr) return table;
  const Partition& partition = analysis->partition();
  if (partition.failure)
    table.rows.push_back({{partition.failure->message.text()}, partition.cycle});
  for (const Message& warning : warningsOf(*analysis)) table.rows.push_back({{warning.text()}});
  return table;
}

Message noCausesText(const Analysis& analysis) {
  const Partition& partition = analysis.partition();
  if (partition.failure) return partition.failure->message;
  if (partition.count(Placement::Dynamic) == 0) return "The whole model is static.";
  if (partition.options.staticOpsLowerLimit < 0)
    return "A threshold of -1 makes every node dynamic.";
  return "No shape or node is the cause. Select a dynamic node to see which option makes it so.";
}

std::string settingsText(const Settings& from, const Settings& to) {
  std::vector<std::string> changes = bindingChanges(from.binding, to.binding);
  for (const auto& [name, value] : to.options) {
    if (from.options.contains(name) && from.options.at(name) == value) continue;
    const auto option = std::ranges::find(partitionOptionInfos(), name, &OptionInfo::name);
    changes.push_back(Message("{}: {}", Message(option->label), value).text());
  }
  if (const auto fixed = removalChanges(from, to, "dim:"); !fixed.empty())
    changes.push_back(Message("{} taken as fixed", listText(fixed)).text());
  if (const auto removed = removalChanges(from, to, "node:"); !removed.empty())
    changes.push_back(Message("{} taken as rewritten", listText(removed)).text());
  return listText(changes, 6);
}

Message changeText(const Analysis& before, const Analysis& after) {
  Message shares("{} → {} static", percentText(before.partition().staticShare()),
                 percentText(after.partition().staticShare()));
  const std::string changes = settingsText(before.settings(), after.settings());
  if (changes.empty()) return shares;
  return {"{}, with {}", shares, changes};
}

Table beforeAndAfterTable(const Analysis& before, const Analysis& after) {
  Table table{{{"The cut"}, {"Before", true}, {"After", true}}};
  const PartitionMetrics old = measurePartition(before);
  const PartitionMetrics now = measurePartition(after);
  for (const auto& [title, share] :
       {std::pair(Message("Static, by nodes"), &PartitionMetrics::staticShare),
        {"Static, by work", &PartitionMetrics::staticFlopsShare}})
    table.rows.push_back({{title.text(), percentText(old.*share), percentText(now.*share)}});
  for (const auto& [title, count] :
       {std::pair(Message("Dynamic nodes"), &PartitionMetrics::dynamicNodes),
        {"Static clusters", &PartitionMetrics::staticClusters},
        {"Dynamic clusters", &PartitionMetrics::dynamicClusters}})
    table.rows.push_back({{title.text(), std::to_string(old.*count), std::to_string(now.*count)}});
  return table;
}

}  // namespace tilescope
