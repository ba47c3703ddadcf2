#pragma once

#include "op/drawing.h"
#include "profile/profile_report.h"

namespace tilescope {

/// Where the time goes and, for a table of tasks, when each kind of core works.
std::vector<Drawing> drawProfile(const ProfileReport& report);

}  // namespace tilescope
