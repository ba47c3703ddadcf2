#pragma once

// The JSON that commands print. Programs rely on it: fields may be added, but never changed.

#include "analysis/atc_command.h"
#include "analysis/explanation.h"
#include "analysis/gear_plan.h"
#include "analysis/partition_diff.h"
#include "analysis/sweep.h"
#include "base/json.h"
#include "model/timing_outcome.h"
#include "model/verification.h"
#include "rewrite/fix_plan.h"

namespace tilescope {

Json graphJson(const Graph& graph, const Shapes& shapes);
/// Tensor name to a list of integers, expressions or nulls; null if the rank is unknown.
Json shapesJson(const Graph& graph, const Shapes& shapes);
Json nodesJson(const Analysis& analysis, const std::vector<NodeId>& nodes);
Json diffJson(const Analysis& before, const Analysis& after, const PartitionDiff& diff);
Json gearJson(const GearPlan& plan, const std::string& flags);

Json partitionJson(const Analysis& analysis);
/// Like `partitionJson`, with the frames and every node.
Json fullPartitionJson(const Analysis& analysis);
Json chainJson(const Analysis& analysis, NodeId id, const Chain& chain);
Json explanationJson(const Analysis& analysis, const Explanation& explanation);
Json sweepJson(const Sweep& sweep, const AtcTarget& target);
/// `atc_command`, which is null if there is none, and `atc_notes`.
Json atcJson(const AtcCommand& command);

/// `pieces`, `rewrites`, `remaining` and `padding`. There is one of `commands` for each piece.
Json fixPlanJson(const FixPlan& plan, const std::vector<AtcCommand>& commands);
Json verificationJson(const Verification& verification);
Json paddingJson(const std::vector<PaddingRisk>& risks);

/// `runs`, `comparisons`, `cuts` and `profiles`.
Json timingJson(const TimingOutcome& outcome);

Json causeJson(const Analysis& analysis, CauseId id);
/// A count of FLOPs or bytes, as an integer if one can hold it.
Json amountJson(double amount);
Json workJson(const Work& work);
Json pathsOf(const Graph& graph, const std::vector<NodeId>& nodes);
Json textsOf(const std::vector<Message>& messages);

}  // namespace tilescope
