#pragma once

// The first things to know of a model, for reading.

#include "analysis/explanation.h"
#include "report/table.h"
#include "run/trial.h"

namespace tilescope {

/// "45.2% static by nodes, and 5.6% by work".
Message staticShareText(const Analysis& analysis);
Message staticShareText(const Analysis& analysis, std::span<const NodeId> nodes);
/// Its format and size, its inputs and its outputs: a line for each.
std::vector<Message> modelFacts(const Analysis& analysis);
/// How many of the nodes that run there are of each type.
Table typeTable(const Analysis& analysis, std::span<const NodeId> among);

/// "Set batch to 64, and rewrite select/find: 12 more nodes turn static".
Message remedyText(const Analysis& analysis, const Remedy& remedy);
Table remedySentenceTable(const Analysis& analysis, const Explanation& explanation);
/// What opening, cutting and the last run had to say. Either pointer may be null.
Table problemTable(const std::vector<Message>& notes, const Analysis* analysis,
                   const Trial* lastRun);
/// Why there is no root cause to list.
Message noCausesText(const Analysis& analysis);

/// "batch = 8, threshold 6": what differs between two settings; empty if nothing does.
std::string settingsText(const Settings& from, const Settings& to);
/// "50.0% → 85.0% static, with batch = 8".
Message changeText(const Analysis& before, const Analysis& after);
Table beforeAndAfterTable(const Analysis& before, const Analysis& after);

}  // namespace tilescope
