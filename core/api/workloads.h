#pragma once

#include "analysis/graph_workloads.h"
#include "api/choices.h"

namespace tilescope::api {

struct WorkloadsRequest {
  Source source;
  /// The workloads under each of these, added to the source's own binding, are listed too.
  std::vector<Binding> moreBindings;
  /// A profile's times by node, to rank by. Without them, estimates decide.
  std::vector<double> timesUs;
  /// The chip that times are estimated for, if it is a 910B.
  std::string soc;
};

struct WorkloadsResult {
  Analysis analysis;
  GraphWorkloads workloads;
};

/// Lists a graph's distinct workloads, and the nodes that cannot be run.
Result<WorkloadsResult> workloads(Services& services, const WorkloadsRequest& request,
                                  const Monitor& monitor = {});
std::string jsonOf(const WorkloadsResult& result);

}  // namespace tilescope::api
