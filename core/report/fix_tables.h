#pragma once

// What rewriting makes of a model, for reading.

#include "analysis/atc_command.h"
#include "report/table.h"
#include "rewrite/fix_plan.h"

namespace tilescope {

/// "3 pieces, 2 of them for the NPU, with 99.9% of the FLOPs; all of those are static".
Message fixSummary(const FixPlan& plan);

Table pieceTable(const FixPlan& plan);
/// Rows select nodes of `original`.
Table rewriteTable(const FixPlan& plan, const Graph& original);
Table remainderTable(const FixPlan& plan);
/// Rows select nodes of `graph`.
Table paddingTable(const std::vector<PaddingRisk>& risks, const Graph& graph);

/// Each command, followed by its notes.
std::vector<Message> commandLines(const std::vector<AtcCommand>& commands);

}  // namespace tilescope
