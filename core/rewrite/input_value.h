#pragma once

#include "base/array.h"
#include "graph/shapes.h"

namespace tilescope {

/// Reads what a user typed for the input `name`: one number for all its elements, or one for each.
Result<Array> parseInputValue(const std::string& name, std::string_view text,
                              const TensorFacts& facts);

}  // namespace tilescope
