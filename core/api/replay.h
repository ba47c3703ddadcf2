#pragma once

#include "api/choices.h"
#include "session/replay_outcome.h"

namespace tilescope::api {

struct ReplayRequest {
  /// A session file.
  Source source;
  ReplayOptions options;
  /// Stands in for the session's graph.
  std::filesystem::path otherGraph;
  /// The chip of the report's `atc` command.
  std::string soc;
  std::filesystem::path junit;
  /// A report.
  std::filesystem::path output;
};

struct ReplayResult {
  Replay replay;
  /// The report that was written, if any.
  std::filesystem::path output;
  /// They end with the replay's failures.
  std::vector<Message> warnings;
  bool passes;
};

/// Repeats a session, and compares the outcome with what it saved.
Result<ReplayResult> replay(Services& services, const ReplayRequest& request,
                            const Monitor& monitor = {});
std::string jsonOf(const ReplayResult& result);

}  // namespace tilescope::api
