#include "partition/options.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace tilescope {
namespace {

constexpr std::array<std::string_view, 4> kSortNames = {"bfs", "dfs", "rdfs", "stable_rdfs"};
constexpr const char* kGeThreshold = "ge.exec.static_model_ops_lower_limit";
constexpr const char* kGeTopoSort = "ge.topoSortingMode";

constexpr auto kOptions = std::to_array<OptionInfo>({
    {kThresholdOption, "Fewest nodes in a static cluster; -1 makes all dynamic (default 4)", false,
     "Threshold"},
    {kTopoSortOption, "Node order: bfs, dfs (default), rdfs or stable_rdfs", false, "Node order"},
    {"train", "Training mode, whose default order is bfs", true, "Training mode"},
    {"merge_known_first", "Merge static nodes first, as on chips in FFTS+ mode (threshold 6)", true,
     "Merge static nodes first"},
    {"memory_priority", "GE's MemoryPriority policy, which changes the node order", true,
     "Put memory first"},
    {"host_exec", "Run on the host, so that everything is dynamic", true, "Run all on the host"},
    {"host_scheduling_max_threshold", "A static graph with fewer nodes runs as dynamic", false,
     "Fewest nodes of a static graph"},
    {"tiling_sink_ops", "Operator types that can tile on the device, separated by commas", false,
     "Operators that tile on the device"},
});

/// A GE option, and for a switch the value that turns it on.
struct RecordedOption {
  const char* name;
  const char* key;
  const char* on = nullptr;
};

constexpr auto kRecorded = std::to_array<RecordedOption>({
    {kThresholdOption, kGeThreshold},
    {kTopoSortOption, kGeTopoSort},
    {"train", "ge.graphRunMode", "1"},
    {"memory_priority", "ge.exec.memoryOptimizationPolicy", "MemoryPriority"},
    {"host_exec", "ge.exec.placement", "HOST"},
    {"host_scheduling_max_threshold", "ge.exec.hostSchedulingMaxThreshold"},
});

OptionSettings recordedSettings(const Attributes& root) {
  OptionSettings settings;
  for (const RecordedOption& option : kRecorded) {
    for (const char* scope : {"GraphOptions/", "SessionOptions/", "GlobalOptions/"}) {
      const auto* value = root.get<std::string>(std::string(scope) + option.key);
      if (value == nullptr) continue;
      if (option.on != nullptr) settings[option.name] = *value == option.on ? "true" : "false";
      if (option.on == nullptr && !value->empty()) settings[option.name] = *value;
      break;
    }
  }
  return settings;
}

Result<int64_t> numberOf(const OptionSettings& settings, const char* name, int64_t least,
                         int64_t otherwise) {
  const auto given = settings.find(name);
  if (given == settings.end()) return otherwise;
  const auto value = parseInteger(given->second);
  if (value && *value >= least) return *value;
  return fail(Errc::BadOption, "{} must be a whole number from {} up, not '{}'", name, least,
              given->second);
}

Result<bool> switchOf(const OptionSettings& settings, const char* name) {
  const auto given = settings.find(name);
  const std::string value = given == settings.end() ? "false" : lowerCase(given->second);
  if (value == "true" || value == "false") return value == "true";
  return fail(Errc::BadOption, "{} must be true or false, not '{}'", name, value);
}

Result<TopoSort> sortOf(const OptionSettings& settings, bool train) {
  const auto given = settings.find(kTopoSortOption);
  if (given == settings.end()) return train ? TopoSort::Bfs : TopoSort::Dfs;
  for (size_t i = 0; i < kSortNames.size(); ++i) {
    if (equalsIgnoringCase(given->second, kSortNames[i]) || given->second == std::to_string(i)) {
      return static_cast<TopoSort>(i);
    }
  }
  return fail(Errc::BadOption, "topo_sort must be bfs, dfs, rdfs or stable_rdfs, not '{}'",
              given->second);
}

}  // namespace

std::string_view nameOf(TopoSort sort) { return kSortNames[static_cast<size_t>(sort)]; }

std::span<const OptionInfo> partitionOptionInfos() { return kOptions; }

Result<PartitionOptions> resolveOptions(const OptionSettings& settings, const Graph& graph) {
  OptionSettings all = recordedSettings(graph.subgraphs[kRoot].attributes);
  for (const auto& [name, value] : settings) {
    if (std::ranges::count(kOptions, name, &OptionInfo::name) == 0) {
      return fail(Errc::BadOption, "there is no partition option '{}'", name);
    }
    all[name] = value;
  }
  PartitionOptions options;
  options.train = TS_TRY(switchOf(all, "train"));
  options.mergeKnownFirst = TS_TRY(switchOf(all, "merge_known_first"));
  options.memoryPriority = TS_TRY(switchOf(all, "memory_priority"));
  options.hostExec = TS_TRY(switchOf(all, "host_exec"));
  options.topoSort = TS_TRY(sortOf(all, options.train));
  options.staticOpsLowerLimit =
      TS_TRY(numberOf(all, kThresholdOption, -1, options.defaultThreshold()));
  options.hostSchedulingMaxThreshold = TS_TRY(numberOf(all, "host_scheduling_max_threshold", 0, 0));
  for (const std::string_view type : splitAt(all["tiling_sink_ops"], ",;")) {
    if (!type.empty()) options.tilingSinkOps.emplace(type);
  }
  return options;
}

OptionSettings settingsOf(const PartitionOptions& options) {
  const auto text = [](bool on) { return on ? "true" : "false"; };
  const std::vector<std::string> sinks(options.tilingSinkOps.begin(), options.tilingSinkOps.end());
  return {{kThresholdOption, std::to_string(options.staticOpsLowerLimit)},
          {kTopoSortOption, std::string(nameOf(options.topoSort))},
          {"train", text(options.train)},
          {"merge_known_first", text(options.mergeKnownFirst)},
          {"memory_priority", text(options.memoryPriority)},
          {"host_exec", text(options.hostExec)},
          {"host_scheduling_max_threshold", std::to_string(options.hostSchedulingMaxThreshold)},
          {"tiling_sink_ops", join(sinks, ",")}};
}

std::map<std::string, std::string> geOptions(const PartitionOptions& options) {
  return {{kGeThreshold, std::to_string(options.staticOpsLowerLimit)},
          {kGeTopoSort, std::to_string(static_cast<int>(options.topoSort))}};
}

}  // namespace tilescope
