#pragma once

#include "analysis/stage_history.h"
#include "report/table.h"

namespace tilescope {

/// Row i is file i of the folder.
Table stageTable(const StageHistory& history);

}  // namespace tilescope
