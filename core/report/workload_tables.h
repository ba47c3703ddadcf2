#pragma once

// A graph's workloads and a profile, for reading.

#include "analysis/graph_workloads.h"
#include "op/operator.h"
#include "profile/profile_report.h"
#include "report/table.h"

namespace tilescope {

/// "mean [512, 16, 192] float32, axes 2": for a heading, where `Workload::text` is for typing.
std::string titleOf(const Workload& work);

/// Row i is the example of operator i.
Table exampleTable(const OperatorSet& operators);
/// Row i is entry i.
Table workloadTable(const Graph& graph, const GraphWorkloads& workloads);
/// The share of the estimated time that can be tuned.
Message tunableSummary(const GraphWorkloads& workloads);
/// The types of node that take the rest.
Table otherWorkTable(const GraphWorkloads& workloads);
Table obstacleTable(const Graph& graph, const GraphWorkloads& workloads);
Json workloadsJson(const Graph& graph, const GraphWorkloads& workloads);

Message profileSummary(const ProfileReport& report);
Table operatorTable(const ProfileReport& report);
/// Row i is workload i.
Table jobTable(const ProfileReport& report);
Table clusterTimeTable(const ProfileReport& report);
/// The rows that match no node, and those that give no workload.
Table leftOverTable(const ProfileReport& report);

}  // namespace tilescope
