#pragma once

#include <memory>

#include "graph/graph.h"
#include "op/workload.h"
#include "profile/profile.h"

namespace tilescope {

/// What a profile says, alone or beside its graph. Every time in it is imported.
struct ProfileReport {
  struct Total {
    std::string name;
    /// The core that ran it, or why it is listed.
    std::string note;
    int64_t count = 0;
    double timeUs = 0;
    double waitUs = 0;
    std::vector<NodeId> nodes;
  };
  struct Job {
    Workload workload;
    int64_t count = 0;
    double timeUs = 0;
  };

  std::shared_ptr<const Profile> profile;
  double totalUs = 0;
  // Each list is ordered by time, the longest first.
  std::vector<Total> operators;
  std::vector<Job> workloads;
  /// Rows of an operator that has a kernel, which give no workload.
  std::vector<Total> unusable;

  // With a graph.
  std::vector<Total> clusters;
  std::vector<Total> unmatched;
  /// By node.
  std::vector<double> timesUs;
  std::vector<Message> warnings;
};

void to_json(Json& json, const ProfileReport& report);

}  // namespace tilescope
