#pragma once

#include <ostream>

#include "op/operator.h"

namespace tilescope {

/// Returns the exit status: 0, 1 if a check that the user asked for failed, 2 for bad input or
/// usage.
int runCli(std::vector<std::string> words, const OperatorSet& operators, std::ostream& out,
           std::ostream& err);

}  // namespace tilescope
