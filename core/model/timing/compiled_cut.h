#pragma once

#include "model/timing_outcome.h"

namespace tilescope {

/// Opens the dump that a compile left, and compares it with the estimate for the same file.
Result<CompiledCut> readCompiledCut(const std::string& variant, const std::filesystem::path& dump,
                                    const Analysis& estimated);

/// Adds the cut of one more of a run's files.
void addCut(const Analysis& analysis, bool isExact, std::optional<ModelRun::Cut>& sum);

}  // namespace tilescope
