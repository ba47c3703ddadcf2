#pragma once

#include "api/choices.h"
#include "profile/profile_report.h"

namespace tilescope::api {

struct ProfileRequest {
  ProfileSource profile;
  /// Optional: the graph that was profiled, to whose nodes the rows are joined.
  Source graph;
  /// The most rows of a table that a terminal shows. The result has them all.
  int64_t limit = 50;
  /// An SVG file for the graph, coloured by time.
  std::filesystem::path output;
};

struct ProfileResult {
  ProfileReport report;
  std::optional<Analysis> analysis;
  int64_t limit;
  std::vector<Message> warnings;
};

/// Ranks the operators of an msprof profile, and joins it to its graph.
Result<ProfileResult> profile(Services& services, const ProfileRequest& request,
                              const Monitor& monitor = {});
std::string jsonOf(const ProfileResult& result);

}  // namespace tilescope::api
