#pragma once

#include "report/table.h"
#include "session/stage_history.h"

namespace tilescope {

/// Row i is file i of the folder.
Table stageTable(const StageHistory& history);

}  // namespace tilescope
