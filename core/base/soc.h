#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tilescope {

/// The chip that a tiling is planned for.
struct Soc {
  std::string name;
  std::string family;
  int64_t architecture = 0;  ///< CANN's NpuArch; 0 for anything but an Ascend chip.
  int64_t cores = 0;         ///< Cores that run vector kernels.
  int64_t ubBytes = 0;       ///< The unified buffer of one core, less CANN's reserve.
  int64_t ubBlockBytes = 32;
  bool hasSimtBincount = false;
};

inline constexpr std::string_view kDefaultSoc = "Ascend950PR_9599";

/// The Ascend chips of resources/socs.json, then `host`: this machine, with a core's L2 cache as
/// UB.
const std::vector<Soc>& knownSocs();

/// Any letter case.
Result<Soc> findSoc(std::string_view name);

}  // namespace tilescope
