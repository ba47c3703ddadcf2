#pragma once

#include "base/result.h"

namespace tilescope {

/// One of `count` equal parts of a list of jobs, numbered from 0.
struct Shard {
  int64_t index = 0;
  int64_t count = 1;

  /// "2/8".
  static Result<Shard> parse(std::string_view text);
  bool has(size_t job) const { return static_cast<int64_t>(job) % count == index; }
};

}  // namespace tilescope
