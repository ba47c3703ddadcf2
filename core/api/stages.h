#pragma once

#include "analysis/stage_history.h"
#include "api/services.h"

namespace tilescope::api {

struct StagesRequest {
  /// Where GE wrote its dumps.
  std::filesystem::path folder;
  /// The node to follow. With none, no dump is opened.
  std::string node;
};

struct StagesResult {
  StageHistory history;
  /// Where the node turned dynamic; empty if none was followed.
  Message verdict;
  std::vector<Message> warnings;
};

/// Puts the dumps of one compilation in order, and follows a node through them.
Result<StagesResult> stages(Services& services, const StagesRequest& request,
                            const Monitor& monitor = {});
std::string jsonOf(const StagesResult& result);

}  // namespace tilescope::api
