#pragma once

#include "api/choices.h"

namespace tilescope::api {

struct InspectRequest {
  Source source;
  bool listsShapes = false;
  bool listsNodes = false;
};

struct InspectResult {
  Analysis analysis;
  bool listsShapes;
  /// Every node, if they were asked for.
  std::optional<std::vector<NodeId>> nodes;
  std::vector<Message> warnings;
};

/// Reads a graph, and infers its shapes.
Result<InspectResult> inspect(Services& services, const InspectRequest& request,
                              const Monitor& monitor = {});
std::string jsonOf(const InspectResult& result);

}  // namespace tilescope::api
