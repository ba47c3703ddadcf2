#pragma once

// Runs of whole models, for reading.

#include "model/timing_outcome.h"
#include "report/table.h"

namespace tilescope {

/// A sentence for the best variant of each batch.
std::vector<Message> timingFindings(const std::vector<ModelRun>& runs);

/// Only the runs of one batch are compared. With a `graph`, the row of a compile that failed
/// selects the node that `atc` named.
Table modelRunTable(const std::vector<ModelRun>& runs, const Graph* graph = nullptr);
/// Each distinct device, toolchain and set of inputs once.
Table modelProvenanceTable(const std::vector<ModelRun>& runs);
Table compiledCutTable(const std::vector<CompiledCut>& cuts);

}  // namespace tilescope
