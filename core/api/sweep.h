#pragma once

#include "analysis/sweep.h"
#include "api/choices.h"

namespace tilescope::api {

struct SweepRequest {
  Source source;
  /// The chip of the `atc` commands.
  std::string soc;
  /// The sweep is repeated with each of these added to the source's own binding.
  std::vector<Binding> moreBindings;
  /// Left as they are, they are fitted to the stored model runs of the chip, if those allow it.
  HostCostModel costs;
};

struct SweepResult {
  Sweep sweep;
  AtcTarget atcTarget;
  std::vector<Message> warnings;
};

/// Tries every threshold and sort, and recommends a setting.
Result<SweepResult> sweep(Services& services, const SweepRequest& request,
                          const Monitor& monitor = {});
std::string jsonOf(const SweepResult& result);

}  // namespace tilescope::api
