#pragma once

#include "analysis/partition_diff.h"
#include "api/choices.h"

namespace tilescope::api {

struct PartitionRequest {
  Source source;
  /// The chip of the `atc` command.
  std::string soc;
  /// The request does not pass below this share of static nodes.
  std::optional<double> minStaticShare;
  /// GE's own After_DSP dump. The request does not pass if the partitions differ.
  std::filesystem::path geDump;
  std::filesystem::path output;
  std::filesystem::path sessionFile;
};

struct PartitionResult {
  /// If its partition has a failure, GE would fail too, and the warnings say why.
  Analysis analysis;
  AtcTarget atcTarget;
  /// Nothing unless GE's dump was given.
  std::optional<std::vector<ClusterDifference>> differences;
  std::vector<Message> warnings;
  bool passes = false;
};

/// Cuts a graph into static and dynamic clusters, as GE does.
Result<PartitionResult> partition(Services& services, const PartitionRequest& request,
                                  const Monitor& monitor = {});
std::string jsonOf(const PartitionResult& result);

}  // namespace tilescope::api
