#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "partition/options.h"
#include "partition/sweep.h"
#include "session/gear_advice.h"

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
  SettingFlags settings;

  bool showsShapes = false, showsNodes = false;
  SettingFlags settingsAfter;
  bool failsOnChange = false;
  int64_t radius = 2;
  std::string farNode;
  GearOrder gears;

  std::optional<double> minStaticShare;
  std::string geDump;
  std::vector<std::string> extraBindings;
  HostCostModel costs;

  std::string requestsFile, node, soc, device = "cpu";
  std::vector<std::string> knobs;
  /// `shape`, `dtype`, `distribution`, `seed` and the operators' own arguments, where given.
  std::map<std::string, std::string> workload;
  bool warmCache = false;
  bool skipsMeasuring = false;
  int64_t limit = 50;
};

}  // namespace tilescope
