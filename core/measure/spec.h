#pragma once

#include <map>
#include <optional>

#include "soc/soc.h"
#include "tune/tuning.h"

namespace tilescope {

/// One run that a user asked for.
struct RunSpec {
  /// The path of the node that the workload came from; empty if it was typed in.
  std::string node;
  Workload workload;
  std::string soc{kDefaultSoc};
  Config config;
  std::string device = "cpu";
  bool coldCache = true;
};

struct SessionRun {
  RunSpec spec;
  /// The Plan's figures, by name, for replay to compare.
  std::map<std::string, int64_t> planFields;
  std::optional<Trial> trial;
  std::optional<Trial> vendorTrial;

  /// Those two, where there are any.
  std::vector<Trial> trials() const;
};

/// One search that a user asked for.
struct TuneSpec {
  /// The knobs in its config do not vary.
  RunSpec run;
  /// These share the search with the device of `run`.
  std::vector<std::string> moreDevices;
  SearchOptions search;
  /// Refuses a knob none of whose values in `search.tries` has a Plan. Otherwise the default runs
  /// alone, as it must where one list serves many workloads.
  bool needsTries = false;

  std::vector<std::string> devices() const;
};

struct SessionTuning {
  TuneSpec spec;
  Tuning tuning;
  /// Of the recommended config.
  std::map<std::string, int64_t> planFields;
};

}  // namespace tilescope
