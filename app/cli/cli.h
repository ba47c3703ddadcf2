#pragma once

#include <ostream>
#include <stop_token>

#include "op/operator.h"

namespace tilescope {

/// Returns the exit status: 0, 1 if a check that the user asked for failed, 2 for bad input or
/// usage, and 130 if `stop` ended the work.
int runCli(const std::vector<std::string>& words, const OperatorSet& operators, std::ostream& out,
           std::ostream& err, const std::stop_token& stop = {});

}  // namespace tilescope
