#pragma once

#include "soc/soc.h"

namespace tilescope {

/// The text of CANN's platform_config/<SoC>.ini, read by the rules of CANN's own library.
Result<Soc> parsePlatformFile(std::string_view text);

}  // namespace tilescope
