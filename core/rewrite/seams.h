#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// Past this many pieces, the rest of a model stays in one, with its causes.
inline constexpr int32_t kMaxPieces = 199;

/// Which piece each node of an ONNX model's main graph goes to.
struct Seams {
  /// It is kNone for inputs, and for the nodes that follow from sizes and constants alone. Each
  /// piece gets its own copy of those, since a size that came in as a tensor would be data.
  std::vector<int32_t> pieceOf;
  /// For each of the model's outputs.
  std::vector<int32_t> pieceOfOutput;
  /// For each piece, in the order in which they run.
  std::vector<bool> runsOnHost;
  /// The nodes that made a seam necessary, or that the user named.
  std::vector<NodeId> reasons;
};

/// Puts each node whose sizes depend on data into a piece for the host, and also ends a piece at
/// each of `splitAt`. Where nodes could go to either side of a seam, the fewest bytes cross it.
Seams chooseSeams(const Analysis& analysis, const std::vector<NodeId>& splitAt);

}  // namespace tilescope
