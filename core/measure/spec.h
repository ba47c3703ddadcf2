#pragma once

#include <functional>
#include <map>
#include <optional>

#include "run/device_address.h"
#include "soc/soc.h"
#include "tune/tuning.h"

namespace tilescope {

/// One run in full, with every default filled in, as a session keeps it.
struct RunSpec {
  /// The path of the node that the workload came from; empty if it was typed in.
  std::string node;
  Workload workload;
  std::string soc{kDefaultSoc};
  Config config;
  DeviceAddress device = DeviceAddress::cpu();
  bool coldCache = true;
};

struct SessionRun {
  RunSpec spec;
  /// The Plan's figures, by name, for replay to compare.
  std::map<std::string, int64_t> planFields;
  std::optional<Trial> trial;
  std::optional<Trial> vendorTrial;

  /// Our trial and then the vendor's, as far as they exist.
  std::vector<Trial> trials() const;
};

/// One search in full, as a session keeps it.
struct TuneSpec {
  /// The knobs in its config do not vary.
  RunSpec run;
  /// More devices, which share the search with the device of `run`.
  std::vector<DeviceAddress> moreDevices;
  SearchOptions search;
  /// Refuses a knob none of whose values in `search.tries` has a Plan. Otherwise the default runs
  /// alone, as it must where one list serves many workloads.
  bool needsTries = false;

  std::vector<DeviceAddress> devices() const;
};

struct SessionTuning {
  TuneSpec spec;
  Tuning tuning;
  /// The figures of the recommended config's Plan.
  std::map<std::string, int64_t> planFields;
};

/// Is told of a search as it stands, after each trial. It is called from several threads, but from
/// one at a time.
using TuningWatcher = std::function<void(const Tuning& soFar, const Trial& latest)>;

/// A workload that is not tuned, because the SoC or the knobs refuse it.
struct SkippedWorkload {
  Workload workload;
  Error error;
};

}  // namespace tilescope
