#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/message.h"

namespace tilescope {

/// The sizes that a model's free dimensions took in real use.
struct Requests {
  std::vector<std::string> dims;
  /// How often each combination came up; a key has one size for each of `dims`.
  std::map<std::vector<int64_t>, int64_t> counts;
  std::vector<Message> warnings;
};

}  // namespace tilescope
