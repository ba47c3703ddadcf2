#pragma once

#include "rewrite/model_editor.h"

namespace tilescope::rewrites {

/// The nodes that work on the rows that a NonZero picked, up to the scatters that put them back.
struct MaskRegion {
  /// A tensor that has one row for each picked position.
  struct Rows {
    int64_t axis;
    /// Whether a row's values are the same whichever other positions are picked.
    bool isLocal;
    /// For a tensor of indices, one row of it. An element that is the position's index along axis
    /// j of the mask is j; the others are kRowNumber or kOtherValue.
    std::optional<Array> tags;
  };

  static constexpr int64_t kOtherValue = -1;
  static constexpr int64_t kRowNumber = -2;

  std::map<TensorId, Rows> rows;
  /// The nodes that compute rows, producers first.
  std::vector<NodeId> nodes;
  std::vector<NodeId> scatters;

  const Rows* rowsOf(TensorId id) const {
    const auto found = rows.find(id);
    return found != rows.end() ? &found->second : nullptr;
  }
};

/// Nothing unless it is proven that computing every row, and putting back only the picked ones,
/// gives the same result: no row may depend on another or on their number, and none may leave the
/// region except through a scatter to its own position.
std::optional<MaskRegion> findMaskRegion(const ModelEditor& editor, NodeId nonZero);

}  // namespace tilescope::rewrites
