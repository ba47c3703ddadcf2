#pragma once

// A graph's workloads and a profile, for reading.

#include "analysis/graph_workloads.h"
#include "profile/profile_report.h"
#include "report/table.h"

namespace tilescope {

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
