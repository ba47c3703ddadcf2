#pragma once

// The JSON that commands print. Programs rely on it: fields may be added, but never changed.

#include "base/json.h"
#include "partition/atc_command.h"
#include "partition/cut_diff.h"
#include "partition/explain.h"
#include "partition/gears.h"
#include "partition/sweep.h"

namespace tilescope {

Json graphDocument(const Graph& graph, const Shapes& shapes);
/// Tensor name to a list of integers, expressions or nulls; null if the rank is unknown.
Json shapesDocument(const Graph& graph, const Shapes& shapes);
Json nodesDocument(const Analysis& analysis, const std::vector<NodeId>& nodes);
Json diffDocument(const Analysis& before, const Analysis& after, const CutDiff& diff);
Json gearDocument(const GearPlan& plan, const std::string& flags);

Json partitionDocument(const Analysis& analysis);
/// That, with the frames and every node.
Json partitionExport(const Analysis& analysis);
Json chainDocument(const Analysis& analysis, NodeId id, const Chain& chain);
Json explanationDocument(const Analysis& analysis, const Explanation& explanation);
Json sweepDocument(const Sweep& sweep, const AtcTarget& target);
/// `atc_command`, which is null if there is none, and `atc_notes`.
Json atcDocument(const AtcCommand& command);

Json pathsOf(const Graph& graph, const std::vector<NodeId>& nodes);
Json textsOf(const std::vector<Message>& messages);

}  // namespace tilescope
