#pragma once

#include "api/choices.h"
#include "op/free_tiling.h"

namespace tilescope::api {

struct TileRequest {
  WorkloadChoice workload;
  Target target;
  /// Leaves a node's free sizes as expressions. Typed sizes that are names always stay so.
  bool keepsSizesFree = false;
  /// In place of a workload: JSON lines for CANN's formulas alone. "-" is standard input.
  std::filesystem::path formulaRequests;
  std::filesystem::path output;
};

/// It holds one of its first three members.
struct TileResult {
  /// A tiling that is refused is a result too, since its knobs let a form offer a way out.
  std::optional<Tiling> tiling;
  std::optional<FreeTiling> freeTiling;
  /// A line of JSON for each of `formulaRequests`.
  std::optional<std::string> answers;
  /// Whether one of those lines could not be read. The warnings say which.
  bool hasBadLines = false;
  std::vector<Message> warnings;
};

/// Plans a workload for a SoC. It runs no kernel.
Result<TileResult> tile(Services& services, const TileRequest& request,
                        const Monitor& monitor = {});
/// A tiling must have a Plan.
std::string jsonOf(const TileResult& result);

}  // namespace tilescope::api
