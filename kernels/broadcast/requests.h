#pragma once

#include <optional>

#include "base/json.h"

namespace tilescope::broadcast {

/// Answers the `broadcast` and `sym_eq` lines of `tile --requests`.
std::optional<Result<Json>> answerRequest(const Json& request);

}  // namespace tilescope::broadcast
