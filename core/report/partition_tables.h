#pragma once

// Graphs, cuts and what follows from them, for reading.

#include "analysis/atc_command.h"
#include "analysis/explanation.h"
#include "analysis/gear_plan.h"
#include "analysis/partition_diff.h"
#include "analysis/summary.h"
#include "analysis/sweep.h"
#include "report/table.h"

namespace tilescope {

/// "ReduceMean, static, in cluster 3".
Message nodeSummary(const Analysis& analysis, NodeId id);
/// "static" and "dynamic" for GE's "known" and "unknown".
Message wordFor(ClusterKind kind);

Table nodeTable(const Analysis& analysis, const std::vector<NodeId>& nodes);
Table shapeTable(const Graph& graph, const Shapes& shapes);
/// A node's inputs and outputs.
Table portTable(const Analysis& analysis, NodeId id);
Table attributeTable(const Node& node);
/// The static and dynamic clusters.
Table clusterTable(const Analysis& analysis);
/// The links, then the root causes.
Table chainTable(const Analysis& analysis, const Chain& chain);
Table causeTable(const Analysis& analysis, const Explanation& explanation);
/// Without the commands that would remove them.
Table bareCauseTable(const Analysis& analysis, const Explanation& explanation);
Table remedyTable(const Analysis& analysis, const Explanation& explanation);
Table sweepTable(const Sweep& sweep);
/// What to run for a cut, line by line: the `atc` command with its notes, or for a GE dump the GE
/// options.
std::vector<Message> compileAdvice(const Analysis& analysis, const AtcTarget& target);
/// The recommended cut with its `compileAdvice`, and the same at the default threshold.
std::vector<Message> sweepAdvice(const Sweep& sweep, const AtcTarget& target);
/// Rows select nodes of `after`.
Table diffTable(const Analysis& before, const Analysis& after, const PartitionDiff& diff);
Table differenceTable(const std::vector<ClusterDifference>& differences);
Table gearTable(const GearPlan& plan);
/// The waste for each number of gears, with a bar of characters for a terminal.
Table wasteTable(const GearPlan& plan);
/// The waste, and how many requests no gear covers.
Message gearSummary(const GearPlan& plan);

/// The whole command with its notes; or else the flags, to add to one.
std::vector<Message> gearCommandLines(const AtcCommand& command, const std::string& flags);

/// The fields of a request, each with its value, that turn the binding and the causes of `from`
/// into those of `to`.
std::string changesBetween(const Settings& from, const Settings& to);
/// What to do about each of a remedy's causes.
std::vector<std::string> adviceFor(const Analysis& analysis, const Remedy& remedy);

}  // namespace tilescope
