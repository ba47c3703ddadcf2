#pragma once

#include "measure/self_test_outcome.h"

namespace tilescope {

/// To be pasted into a bug report.
std::string selfTestText(const std::vector<SelfTest>& tests);

/// The same, with placeholders for the hosts and for the users' own folders.
std::string bugReportText(const std::vector<SelfTest>& tests);

}  // namespace tilescope
