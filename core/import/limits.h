#pragma once

#include "base/result.h"

namespace tilescope {

/// Past these a file is refused. They lie far above real models.
struct ImportLimits {
  int64_t fileBytes = int64_t{256} << 30;
  int64_t unpackedBytes = int64_t{4} << 30;   ///< For a gzipped file.
  int64_t structureBytes = int64_t{1} << 30;  ///< What is left without weights and blanks.
  int64_t nodes = 1'000'000;
  int64_t tensors = 4'000'000;
  int64_t nesting = 32;  ///< The depth of subgraphs, and of function calls.

  /// A level of subgraphs is three levels of protobuf messages.
  int messageDepth() const { return static_cast<int>(3 * nesting + 16); }
};

inline Failure overLimit(const Message& what, int64_t limit) {
  return fail(Errc::TooLarge, "over the limit of {} {}", limit, what);
}

}  // namespace tilescope
