#pragma once

#include <stop_token>

#include "analysis/stage_history.h"

namespace tilescope {

/// With no `node`, no dump is opened.
Result<StageHistory> traceStages(const std::filesystem::path& folder, const std::string& node = {},
                                 const std::stop_token& stop = {});

}  // namespace tilescope
