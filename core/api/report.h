#pragma once

#include "api/choices.h"

namespace tilescope::api {

struct ReportRequest {
  Source source;
  /// The chip of the report's `atc` command.
  std::string soc;
  /// An earlier session or graph. The report is then about what has changed since.
  std::filesystem::path against;
  /// Its extension chooses the format.
  std::filesystem::path output;
  /// A timeline is not saved, so this runs the last kernel again, if that was on the emulator.
  bool wantsTimeline = false;
};

struct ReportResult {
  std::filesystem::path output;
};

/// Writes a report on a session or a graph.
Result<ReportResult> report(Services& services, const ReportRequest& request,
                            const Monitor& monitor = {});
std::string jsonOf(const ReportResult& result);

}  // namespace tilescope::api
