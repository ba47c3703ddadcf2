#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/gear_advice.h"
#include "analysis/sweep.h"
#include "measure/range_tuner.h"
#include "op/typed_workload.h"
#include "partition/options.h"
#include "session/replay.h"

namespace tilescope {

/// The flags that say how a graph is read and cut.
struct SettingFlags {
  std::vector<std::string> dims, inputShapes;
  OptionSettings options;
  std::vector<std::string> forcedNodes, engines, removedCauses;
  std::string traitsFile;
  bool ignoreStoredShapes = false;
};

/// The command line, as typed. Each command uses the part that it declares.
struct Arguments {
  bool json = false;
  std::string target;  ///< A file, a folder or an operator.
  std::string second;  ///< A second file, or a node.
  std::string output;
  std::string sessionFile;
  std::string database;
  std::vector<std::string> kernels;
  bool trustsKernels = false;
  SettingFlags settings;

  bool showsShapes = false, showsNodes = false;
  SettingFlags settingsAfter;
  bool failsOnChange = false;
  int64_t radius = 2;
  std::string farNode;
  GearOptions gears;

  std::optional<double> minStaticShare;
  std::string geDump;
  std::vector<std::string> extraBindings;
  HostCostModel costs;

  std::string requestsFile, node, soc;
  std::optional<int64_t> operand;
  bool keepsSizesFree = false;
  std::vector<std::string> knobs;
  WorkloadArguments workload;

  std::vector<std::string> devices, workerCommand;
  double timeoutSeconds = Runner::kDefaultTimeout.count();
  bool warmCache = false;
  bool testsDevices = false;

  SearchOptions search;
  std::vector<std::string> tries;
  int64_t top = 0;
  std::string range;
  int64_t points = RangeSpec().points;
  double within = RangeSpec().within;
  std::string shard = "0/1";

  ReplayOptions replay;
  bool skipsMeasuring = false;
  std::string graph, junit;
  std::vector<std::filesystem::path> profiles;

  std::vector<std::filesystem::path> files;
  PruneRule prune;
  int64_t limit = 50;

  std::string device() const { return devices.empty() ? "cpu" : devices.front(); }
};

}  // namespace tilescope
