#include "report/partition_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"
#include "base/text.h"
#include "draw/node_kinds.h"
#include "report/fix_tables.h"

namespace tilescope {
namespace {

constexpr bool kNumeric = true;

std::string number(std::integral auto value) { return std::to_string(value); }

/// A tilde marks an amount that rests on assumed sizes.
std::string amountOf(double amount, std::string_view unit, const Work& work) {
  return amount > 0 ? (work.assumesSizes ? "~" : "") + amountText(amount, unit) : "";
}

std::string flopsText(const Work& work) { return amountOf(work.flops, "FLOPs", work); }
std::string bytesText(const Work& work) { return amountOf(work.bytes, "B", work); }

std::string placementText(const Analysis& analysis, NodeId id) {
  const Placement placement = analysis.partition().placements[id];
  if (placement == Placement::Neither) return "";
  return wordFor(placement == Placement::Static ? ClusterKind::Known : ClusterKind::Unknown).text();
}

std::string shapeWithNote(const Graph& graph, const Shapes& shapes, TensorId id) {
  std::string text = shapes.shapeText(id);
  const auto& stored = graph.tensors[id].stored;
  if (stored && !stored->layout.empty()) text += " " + stored->layout;
  return shapes.isNotInferred(id) ? Message("{} (not inferred)", text).text() : text;
}

/// "dfs 1, 2, 4; bfs 4".
std::string pointsText(const std::vector<SweepRow::Point>& points) {
  std::map<TopoSort, std::vector<int64_t>> bySort;
  for (const auto& [sort, threshold] : points) bySort[sort].push_back(threshold);
  std::map<std::string, std::vector<std::string>> sortsByThresholds;
  for (const auto& [sort, thresholds] : bySort) {
    const bool hasAllDynamic = thresholds.front() == -1 && thresholds.size() > 1;
    const int64_t first = thresholds[hasAllDynamic ? 1 : 0];
    const std::string range = thresholds.back() > first
                                  ? Message("{} to {}", first, thresholds.back()).text()
                                  : number(first);
    sortsByThresholds[(hasAllDynamic ? "-1, " : "") + range].emplace_back(nameOf(sort));
  }
  std::vector<std::string> parts;
  for (const auto& [thresholds, sorts] : sortsByThresholds) {
    parts.push_back(fmt::format(
        "{} ({})", thresholds, sorts.size() == 4 ? Message("any sort").text() : join(sorts, ", ")));
  }
  return join(parts, "; ");
}

}  // namespace

Message nodeSummary(const Analysis& analysis, NodeId id) {
  const Node& node = analysis.graph().nodes[id];
  const Partition& partition = analysis.partition();
  if (!partition.runs(id)) {
    if (analysis.model().nodes[id].isRemoved)
      return {"{}, which GE removes before it cuts", node.type};
    const bool isFolded = analysis.model().nodes[id].isConstant && !node.isConstant();
    return {isFolded ? "{}, folded into a constant" : "{}", node.type};
  }
  if (partition.clusterOf[id] == kNone) return {"{}, {}", node.type, placementText(analysis, id)};
  return {"{}, {}, in cluster {}", node.type, placementText(analysis, id), partition.clusterOf[id]};
}

Message wordFor(ClusterKind kind) {
  return kind == ClusterKind::Known     ? Message("static")
         : kind == ClusterKind::Unknown ? Message("dynamic")
                                        : Message::verbatim(nameOf(kind));
}

Table nodeTable(const Analysis& analysis, const std::vector<NodeId>& nodes) {
  const Graph& graph = analysis.graph();
  Table table{
      {{"Node"}, {"Type"}, {"Runs as"}, {"Work", kNumeric}, {"Traffic", kNumeric}, {"Outputs"}}};
  const GraphWork work = countWork(analysis);
  for (const NodeId id : nodes) {
    table.rows.push_back({{graph.pathOf(id), graph.nodes[id].type, placementText(analysis, id),
                           flopsText(work.nodes[id]), bytesText(work.nodes[id]),
                           outputsText(graph, analysis.shapes(), id)},
                          {id}});
  }
  return table;
}

Table shapeTable(const Graph& graph, const Shapes& shapes) {
  Table table{{{"Tensor"}, {"Type"}, {"Shape"}}};
  for (TensorId id = 0; id < std::ssize(graph.tensors); ++id) {
    table.rows.push_back({{graph.tensors[id].name, std::string(nameOf(shapes.tensors[id].type)),
                           shapeWithNote(graph, shapes, id)},
                          {graph.tensors[id].producer}});
  }
  return table;
}

Table portTable(const Analysis& analysis, NodeId id) {
  const Graph& graph = analysis.graph();
  const Node& node = graph.nodes[id];
  Table table{{{"Port"}, {"Type"}, {"Shape"}, {"Tensor"}}};
  for (const auto* ports : {&node.inputs, &node.outputs}) {
    for (size_t port = 0; port < ports->size(); ++port) {
      const TensorId tensor = (*ports)[port];
      if (tensor == kNone) continue;
      const bool isInput = ports == &node.inputs;
      const std::string_view role = isInput ? inputRoleOf(node, port) : "";
      const Constant* value =
          graph.nodes[graph.tensors[tensor].producer].attributes.constant("value");
      constexpr int64_t kMostShownElements = 8;
      const bool isSmall =
          isInput && value != nullptr && saturatingProduct(value->shape) <= kMostShownElements;
      table.rows.push_back(
          {{role.empty() ? Message(isInput ? "in {}" : "out {}", port).text() : std::string(role),
            std::string(nameOf(analysis.shapes().tensors[tensor].type)),
            isSmall ? attributeText(
                          *graph.nodes[graph.tensors[tensor].producer].attributes.find("value"))
                    : shapeWithNote(graph, analysis.shapes(), tensor),
            graph.tensors[tensor].name},
           isInput ? std::vector{graph.tensors[tensor].producer}
                   : graph.tensors[tensor].consumers});
    }
  }
  return table;
}

Table attributeTable(const Node& node) {
  Table table{{{"Attribute"}, {"Value"}}};
  for (const auto& [name, value] : node.attributes.entries())
    table.rows.push_back({{name, attributeText(value)}});
  // GE's private ones go last.
  std::stable_partition(table.rows.begin(), table.rows.end(),
                        [](const Table::Row& row) { return !row.cells[0].starts_with('_'); });
  return table;
}

Table clusterTable(const Analysis& analysis) {
  const Graph& graph = analysis.graph();
  const auto& clusters = analysis.partition().clusters;
  Table table{{{"Cluster", kNumeric},
               {"Runs as"},
               {"Size", kNumeric},
               {"Work", kNumeric},
               {"Traffic", kNumeric},
               {"Nodes"}}};
  const GraphWork work = countWork(analysis);
  for (size_t index = 0; index < clusters.size(); ++index) {
    const Cluster& cluster = clusters[index];
    if (cluster.kind < ClusterKind::Known) continue;
    std::vector<std::string> names;
    // Only the first few are shown.
    for (const NodeId id : cluster.nodes) names.push_back(names.size() < 4 ? graph.pathOf(id) : "");
    table.rows.push_back(
        {{number(index), wordFor(cluster.kind).text(), number(names.size()),
          flopsText(work.of(cluster.nodes)), bytesText(work.of(cluster.nodes)), listText(names)},
         cluster.nodes});
  }
  std::vector<NodeId> uncut;
  for (NodeId id = 0; !table.rows.empty() && id < std::ssize(graph.nodes); ++id) {
    if (analysis.partition().runs(id) && analysis.partition().clusterOf[id] == kNone)
      uncut.push_back(id);
  }
  if (!uncut.empty())
    table.rows.push_back(
        {{"", "", number(uncut.size()), flopsText(work.of(uncut)), bytesText(work.of(uncut)),
          Message("in subgraphs that GE does not cut").text()},
         uncut});
  return table;
}

Table chainTable(const Analysis& analysis, const Chain& chain) {
  const Graph& graph = analysis.graph();
  Table table{{{"Node"}, {"Is dynamic because"}}};
  for (const auto& [node, reason] : chain.links) {
    table.rows.push_back({{graph.pathOf(node), describe(reason, graph).text()}, {node}});
  }
  const std::vector<Cause>& causes = analysis.causes().all();
  const auto isDimension = [&](CauseId id) {
    return causes[id].kind == Cause::Kind::FreeDimension;
  };
  constexpr int64_t kMostSingleDimensions = 2;
  const bool joinsDimensions =
      std::ranges::count_if(chain.causes, isDimension) > kMostSingleDimensions;
  std::vector<std::string> dimensions;
  for (const CauseId id : chain.causes) {
    if (joinsDimensions && isDimension(id)) {
      dimensions.push_back(causes[id].name);
    } else {
      table.rows.push_back(
          {{Message("Root cause").text(), causes[id].description().text()}, {causes[id].node}});
    }
  }
  if (joinsDimensions)
    table.rows.push_back(
        {{Message("Root cause").text(),
          Message("the input dimensions {} are free", join(dimensions, ", ")).text()},
         {causes[*std::ranges::find_if(chain.causes, isDimension)].node}});
  return table;
}

Table bareCauseTable(const Analysis& analysis, const Explanation& explanation) {
  Table table{{{"Affects", kNumeric}, {"Work", kNumeric}, {"Traffic", kNumeric}, {"Root cause"}}};
  for (const auto& [members, affected, work] : explanation.groups) {
    // Not before the loop, or an empty table would have the causes traced.
    const std::vector<Cause>& causes = analysis.causes().all();
    Table::Row& row = table.rows.emplace_back();
    row.cells = {number(affected), flopsText(work), bytesText(work),
                 describe(members, analysis).text()};
    for (const CauseId id : members.causes) row.nodes.push_back(causes[id].node);
  }
  return table;
}

Table causeTable(const Analysis& analysis, const Explanation& explanation) {
  Table table = bareCauseTable(analysis, explanation);
  table.columns.push_back({"Remedy"});
  for (size_t i = 0; i < table.rows.size(); ++i) {
    const CauseId first = explanation.groups[i].members.causes.front();
    table.rows[i].cells.push_back(analysis.causes().all()[first].remedy().text());
  }
  return table;
}

Table remedyTable(const Analysis& analysis, const Explanation& explanation) {
  Table table{{{"Frees", kNumeric}, {"Affects", kNumeric}, {"Remove together"}, {"Try with"}}};
  for (const Remedy& remedy : explanation.remedies) {
    std::vector<std::string> names;
    for (const CauseId id : remedy.causes) names.push_back(analysis.causes().all()[id].name);
    constexpr size_t kMostCausesAsFlags = 6;
    table.rows.push_back(
        {{number(remedy.freed.size()), number(remedy.affected.size()), listText(names),
          names.size() <= kMostCausesAsFlags
              ? changesBetween(analysis.settings(), remedy.settings)
              : Message("the flags in {}", RequestField{"json"}).text()},
         remedy.freed});
  }
  return table;
}

Table sweepTable(const Sweep& sweep) {
  Table table{{{""},
               {"Thresholds"},
               {"Static clusters", kNumeric},
               {"Dynamic clusters", kNumeric},
               {"Static share", kNumeric},
               {"Static work", kNumeric},
               Table::Column::ofBytes("Boundary bytes", "Boundary"),
               Table::Column::ofTimes("Host us, estimated", "Host time, estimated"),
               {"Notes"}}};
  const Settings& base = sweep.rows[sweep.current].analysis.settings();
  for (size_t i = 0; i < sweep.rows.size(); ++i) {
    const SweepRow& row = sweep.rows[i];
    const PartitionMetrics& metrics = row.metrics;
    const Partition& partition = row.analysis.partition();
    std::vector<std::string> marks;
    if (i == sweep.current) marks.push_back(Message("current").text());
    if (i == sweep.recommended) marks.push_back(Message("recommended").text());
    std::vector<std::string> notes;
    if (row.binding > 0) notes.push_back(changesBetween(base, row.analysis.settings()));
    if (partition.failure || !partition.cycle.empty())
      notes.push_back(Message(partition.failure ? "GE would fail" : "cyclic").text());
    const int64_t unknown = metrics.boundaryTensorsOfUnknownSize;
    std::vector<std::string> cells = {
        join(marks, ", "),
        pointsText(row.points),
        number(metrics.staticClusters),
        number(metrics.dynamicClusters),
        percentText(metrics.staticShare),
        percentText(metrics.staticFlopsShare),
        unknown > 0 ? Message("{} + {} unsized", metrics.boundaryBytes, unknown).text()
                    : number(metrics.boundaryBytes),
        fmt::format("{:.0f}", metrics.estimatedHostUs),
        join(notes, "; ")};
    if (partition.failure) std::fill(cells.begin() + 2, cells.end() - 1, "");
    table.rows.push_back({std::move(cells)});
  }
  return table;
}

std::vector<Message> compileAdvice(const Analysis& analysis, const AtcTarget& target) {
  std::vector<Message> lines = commandLines({makeAtcCommand(analysis, target)});
  if (analysis.graph().isOnnx()) return lines;
  for (const auto& [key, value] : geOptions(analysis.partition().options)) {
    lines.emplace_back("GE option {} = {}", key, value);
  }
  return lines;
}

std::vector<Message> sweepAdvice(const Sweep& sweep, const AtcTarget& target) {
  const Analysis& best = sweep.rows[sweep.recommended].analysis;
  std::vector<Message> lines = {{"Recommended. {}", partitionSummary(best)}};
  if (sweep.costs.fittedRuns > 0) {
    lines.emplace_back(
        "The estimate charges {} µs for a dynamic node and {} µs for a static cluster, as fitted "
        "to {} stored runs.",
        fmt::format("{:.1f}", sweep.costs.dynamicNodeUs),
        fmt::format("{:.1f}", sweep.costs.staticLaunchUs), sweep.costs.fittedRuns);
  }
  std::ranges::move(compileAdvice(best, target), std::back_inserter(lines));
  if (const auto& plain = sweep.bestAtDefaultThreshold) {
    lines.emplace_back("At the default threshold of {}, for any CANN. {}",
                       plain->partition().options.staticOpsLowerLimit, partitionSummary(*plain));
    std::ranges::move(compileAdvice(*plain, target), std::back_inserter(lines));
  }
  return lines;
}

Table diffTable(const Analysis& before, const Analysis& after, const PartitionDiff& diff) {
  Table table{{{"Change"}, {"Node"}, {"Before"}, {"After"}}};
  const auto outputs = [](const Analysis& side, NodeId id) {
    return id == kNone
               ? ""
               : side.graph().nodes[id].type + " " + outputsText(side.graph(), side.shapes(), id);
  };
  const auto add = [&](const Message& change, NodePair pair) {
    const bool isGone = pair.after == kNone;
    table.rows.push_back(
        {{change.text(),
          isGone ? before.graph().pathOf(pair.before) : after.graph().pathOf(pair.after),
          outputs(before, pair.before), outputs(after, pair.after)},
         isGone ? std::vector<NodeId>() : std::vector{pair.after}});
  };
  for (const NodePair& pair : diff.turnedDynamic) add("turned dynamic", pair);
  for (const NodePair& pair : diff.turnedStatic) add("turned static", pair);
  for (const NodeId id : diff.graph.added) add("added", {kNone, id});
  for (const NodeId id : diff.graph.removed) add("removed", {id, kNone});
  for (const NodePair& pair : diff.graph.reshaped) add("reshaped", pair);
  for (const NodePair& pair : diff.graph.retyped) add("retyped", pair);
  return table;
}

Table differenceTable(const std::vector<ClusterDifference>& differences) {
  Table table{{{"Node"}, {"Difference from GE's cut"}}};
  for (const auto& [node, message] : differences) table.rows.push_back({{node, message.text()}});
  return table;
}

Table gearTable(const GearPlan& plan) {
  Table table;
  for (const std::string& dim : plan.dims)
    table.columns.push_back({Message::verbatim(dim), kNumeric});
  table.columns.insert(table.columns.end(), {{"Requests", kNumeric}, {"Note"}});
  const auto add = [&](const Gear& sizes, int64_t requests, const Message& note) {
    auto& cells = table.rows.emplace_back().cells;
    for (const int64_t size : sizes) cells.push_back(number(size));
    cells.insert(cells.end(), {number(requests), note.text()});
  };
  for (size_t i = 0; i < plan.gears.size(); ++i)
    add(plan.gears[i], plan.served[i],
        plan.staticShares.empty()
            ? Message()
            : Message("{} of the nodes and {} of the work static",
                      percentText(plan.staticShares[i]), percentText(plan.staticFlopsShares[i])));
  for (const auto& [sizes, count] : plan.uncovered) add(sizes, count, "not covered");
  return table;
}

Table wasteTable(const GearPlan& plan) {
  constexpr double kLongestBar = 40;
  const double largest = std::ranges::max(plan.wasteByBudget);
  Table table{{{"Gears", kNumeric}, {"Padding", kNumeric}, {""}}};
  for (const double waste : plan.wasteByBudget) {
    const std::string bar(largest > 0 ? std::lround(kLongestBar * waste / largest) : 0, '#');
    table.rows.push_back({{number(table.rows.size() + 1), percentText(waste), bar}});
  }
  return table;
}

Message gearSummary(const GearPlan& plan) {
  int64_t uncovered = 0;
  for (const auto& [sizes, count] : plan.uncovered) uncovered += count;
  return {"With {} gears, {} of the elements are padding ({}); {} requests are not covered",
          plan.gears.size(), percentText(plan.waste()),
          plan.isOptimal ? Message("the least possible") : Message("by a heuristic"), uncovered};
}

std::vector<Message> gearCommandLines(const AtcCommand& command, const std::string& flags) {
  std::vector<Message> lines;
  if (!command.text.empty()) lines.push_back(Message::verbatim(command.text));
  if (command.text.empty() && !flags.empty()) lines.push_back(Message::verbatim(flags));
  for (const Message& note : command.notes) lines.emplace_back("Note: {}.", note);
  return lines;
}

std::string changesBetween(const Settings& from, const Settings& to) {
  std::vector<std::string> changes;
  const auto add = [&](RequestField field, const std::string& value) {
    changes.push_back(Message("{} {}", field, shellWord(value)).text());
  };
  for (const auto& [name, range] : to.binding.dims) {
    const auto old = from.binding.dims.find(name);
    if (old == from.binding.dims.end() || old->second != range)
      add({"dim"}, name + "=" + range.text());
  }
  if (to.binding.inputs != from.binding.inputs) add({"input-shape"}, to.binding.inputShapesText());
  for (const std::string& key : to.assumptions.removedCauses) {
    if (!from.assumptions.removedCauses.contains(key)) add({"without"}, key);
  }
  return join(changes, " ");
}

std::vector<std::string> adviceFor(const Analysis& analysis, const Remedy& remedy) {
  std::vector<std::string> advice;
  for (const CauseId id : remedy.causes)
    advice.push_back(analysis.causes().all()[id].remedy().text());
  return advice;
}

}  // namespace tilescope
