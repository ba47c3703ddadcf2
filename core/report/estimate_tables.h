#pragma once

// The verdict of the pipe model, for reading.

#include "op/drawing.h"
#include "report/table.h"
#include "timeline/estimate.h"

namespace tilescope {

/// "MTE2, copy in".
Message pipeText(timeline::Pipe pipe);
/// "12.30 ±13%".
std::string estimateCell(const timeline::Estimate& estimate);
/// The estimate with its bound and its error, and then a sentence for each reason to doubt it.
std::vector<Message> estimateText(const timeline::Estimate& estimate);
Table pipeTable(const timeline::Estimate& estimate);
Table adviceTable(const timeline::Estimate& estimate);
/// How busy the pipes are, and then the cores.
std::vector<Drawing> drawEstimate(const timeline::Estimate& estimate);

}  // namespace tilescope
