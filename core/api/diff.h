#pragma once

#include "analysis/partition_diff.h"
#include "api/choices.h"

namespace tilescope::api {

struct DiffRequest {
  Source before;
  /// With no path, the file of `before` again, under this source's own changes.
  Source after;
  /// Applies to both, under their own changes. A dimension, an input or a node that it names must
  /// be in one of the two.
  SettingChanges both;
  bool failsOnChange = false;
};

struct DiffResult {
  Analysis before, after;
  PartitionDiff diff;
  std::vector<Message> warnings;
  bool passes;
};

/// Compares two graphs, or two partitions of one.
Result<DiffResult> diff(Services& services, const DiffRequest& request,
                        const Monitor& monitor = {});
std::string jsonOf(const DiffResult& result);

}  // namespace tilescope::api
