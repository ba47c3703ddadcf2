#pragma once

#include "api/choices.h"

namespace tilescope::api {

struct ExtractRequest {
  Source source;
  std::string node;
  /// If given, everything between the two nodes, and not the first one's neighbourhood.
  std::string farNode;
  /// In edges.
  int64_t radius = 2;
  std::filesystem::path output;
};

struct ExtractResult {
  Analysis analysis;
  /// Sorted.
  std::vector<NodeId> nodes;
};

/// Finds a part of a graph.
Result<ExtractResult> extract(Services& services, const ExtractRequest& request,
                              const Monitor& monitor = {});
std::string jsonOf(const ExtractResult& result);

}  // namespace tilescope::api
