#pragma once

// Searches, for reading.

#include "profile/cost_model.h"
#include "report/table.h"
#include "tune/thresholds.h"
#include "tune/tuning.h"

namespace tilescope {

inline constexpr const char* kKernelsOnly =
    "These are times of single kernels. GE runs its own, so they are no speed-up of the model.";

/// Its median, or why it has none.
std::string timeOf(const Trial& trial);
/// "1.31x (1.27 to 1.36)", or a tie.
Message speedupText(const std::optional<Speedup>& speedup);

/// "rows_per_tile=8": the knobs that differ from `defaults`, or "default".
std::string changesText(const Config& config, const Config& defaults);

/// How many Plans there were, and what became of them.
Message searchSummary(const Tuning& tuning);

/// A row for each tuning and device.
Table tuningTable(const std::vector<Tuning>& tunings);
/// A row for each of `tuning.finals`.
Table finalistTable(const Tuning& tuning);

Table stepTable(const Thresholds& thresholds);
Table checkTable(const Thresholds& thresholds);

/// What a ranking by estimates is worth, or why there is none; empty for a search that measured.
Message rankingNote(const Tuning& tuning);

Message forecastText(const Tiling& tiling, const Forecast& forecast);
/// The first is the default. Each has a Plan with an estimate.
Table shortListTable(const std::vector<Tiling>& tilings);

Message costModelText(const CostModel& model);

}  // namespace tilescope
