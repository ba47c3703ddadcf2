#pragma once

#include "graph/rules/context.h"

namespace tilescope::rules {

TensorFacts sequenceOf(DataType type, std::vector<TensorFacts> items);
TensorFacts sequenceLike(TensorFacts common, Expr length);

}  // namespace tilescope::rules
