#pragma once

#include "analysis/graph_workloads.h"
#include "api/choices.h"
#include "measure/shard.h"
#include "tune/thresholds.h"

namespace tilescope::api {

/// Asks for the thresholds of one dimension at which another config should take over.
struct TuneRange {
  /// Empty if no range is wanted.
  std::string dimension;
  DimRange sizes;
  /// How many sizes to tune.
  int64_t points = 8;
  /// The share by which a step's config may be slower than the best.
  double within = 0.05;
};

struct TuneRequest {
  /// With a graph and no node, every workload of the graph. With neither a graph nor an operator,
  /// every workload of the profile.
  WorkloadChoice workload;
  /// The knobs that it sets do not vary. On the CPU, the SoC is by default that CPU itself.
  Target target;
  SearchOptions search;
  TuneRange range;

  // For many workloads.
  std::vector<Binding> moreBindings;
  /// Ranks the workloads by their time.
  ProfileSource profile;
  /// How many of the heaviest; 0 for all.
  int64_t top = 0;
  Shard shard;

  std::filesystem::path sessionFile;
  /// A report; with a range, the thresholds.
  std::filesystem::path output;
};

struct TuneResult {
  std::vector<Tuning> tunings;
  /// Every trial of the searches, including those that were recalled from the database.
  std::vector<Trial> trials;
  std::optional<Thresholds> thresholds;

  // For many workloads.
  std::optional<Analysis> analysis;
  std::optional<GraphWorkloads> workloads;
  std::vector<SkippedWorkload> skipped;
  /// The share of the profile's time that the tuned workloads take.
  std::optional<double> profiledShare;

  std::filesystem::path database;
  std::vector<Message> warnings;
  /// False after a wrong result, or if a workload has no config that works.
  bool passes = true;
};

/// Searches for the fastest tiling of one workload, of many, or over a range of sizes.
Result<TuneResult> tune(Services& services, const TuneRequest& request,
                        const Monitor& monitor = {});
std::string jsonOf(const TuneResult& result);

}  // namespace tilescope::api
