#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "graph/graph.h"

namespace tilescope {

/// In the order of GE's `ge.topoSortingMode`.
enum class TopoSort : uint8_t { Bfs, Dfs, Rdfs, StableRdfs };

std::string_view nameOf(TopoSort sort);

/// The options that GE cuts by.
struct PartitionOptions {
  /// The threshold: a static cluster with fewer nodes runs as dynamic. -1 makes everything dynamic.
  int64_t staticOpsLowerLimit = 4;
  TopoSort topoSort = TopoSort::Dfs;
  bool train = false;
  bool mergeKnownFirst = false;
  bool memoryPriority = false;
  bool hostExec = false;
  int64_t hostSchedulingMaxThreshold = 0;
  std::set<std::string, std::less<>> tilingSinkOps;

  int64_t defaultThreshold() const { return mergeKnownFirst ? 6 : 4; }
  bool hasDefaultThreshold() const { return staticOpsLowerLimit == defaultThreshold(); }
};

/// The options that a user set, by name, as typed.
using OptionSettings = std::map<std::string, std::string>;

inline constexpr const char* kThresholdOption = "static_ops_lower_limit";
inline constexpr const char* kTopoSortOption = "topo_sort";

/// Describes an option, so that flags and forms need not.
struct OptionInfo {
  const char* name;
  const char* help;
  bool isSwitch;
  /// Its name in a form.
  const char* label;
};

std::span<const OptionInfo> partitionOptionInfos();

/// The user's settings, over those that a dump records, over GE's defaults.
Result<PartitionOptions> resolveOptions(const OptionSettings& settings, const Graph& graph);

/// Every option's value, in the form that `resolveOptions` reads.
OptionSettings settingsOf(const PartitionOptions& options);

/// The GE options that select the threshold and the sort.
std::map<std::string, std::string> geOptions(const PartitionOptions& options);

}  // namespace tilescope
