#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace tilescope {

/// A stretch of a sequence that is one pattern, again and again. It may end within a repeat.
struct Repetition {
  int64_t begin, end, period;

  int64_t repeats() const { return (end - begin) / period; }
};

/// The one that runs through the middle of `keys` and covers at least half of them, as the layers
/// of a model do. Its period is the shortest. It takes linear time.
std::optional<Repetition> findRepetition(std::span<const std::string_view> keys);

}  // namespace tilescope
