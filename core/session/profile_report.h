#pragma once

#include "import/profile.h"
#include "session/node_workload.h"
#include "tune/cost_model.h"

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
  // These are ordered by time, the longest first.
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

/// `analysis` may be null.
ProfileReport summariseProfile(const std::shared_ptr<const Profile>& profile,
                               const Analysis* analysis, const OperatorSet& operators);

/// The median time of each distinct kernel that is bound by memory, as the cost model assumes.
std::vector<CostSample> costSamplesOf(const Profile& profile);

void to_json(Json& json, const ProfileReport& report);

}  // namespace tilescope
