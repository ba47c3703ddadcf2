#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/message.h"

namespace tilescope {

/// Whether a model gives the same results when one of its dimensions is padded at the end.
struct PaddingRisk {
  enum class Verdict : uint8_t {
    /// No node lets the padding reach a true position.
    Safe,
    /// Some nodes mix values along the axis, but a mask keeps the padding out of each.
    Masked,
    Unknown,
    Unsafe,
  };

  struct Mask {
    std::string input;
    /// What the mask must hold at the padded positions. A length says how many are true instead.
    int64_t padding = 0;
    bool operator==(const Mask&) const = default;
  };

  std::string dimension;
  /// The node whose data decides the size. Empty for a dimension of an input.
  std::string origin;
  Verdict verdict = Verdict::Safe;
  /// Nodes go by their paths. These mix values along the axis, and no mask protects them.
  std::vector<std::string> exposedNodes;
  std::vector<std::string> maskedNodes;
  /// What these do with the axis is not known.
  std::vector<std::string> unknownNodes;
  /// The type of the first node that decides the verdict.
  std::string firstType;
  /// Empty if the model computes the masks itself.
  std::vector<Mask> masks;
  /// What padding did to the outputs in ONNX Runtime: the RMS of the error over that of the output,
  /// for the output where it is largest.
  std::optional<double> measuredError;

  /// Those that decide the verdict.
  std::vector<std::string> nodes() const;
  /// One sentence, with the verdict, the first node and what was measured.
  Message description() const;
  bool deservesWarning() const;
};

std::string_view nameOf(PaddingRisk::Verdict verdict);

/// The descriptions of the first few risks that deserve a warning.
std::vector<Message> paddingWarnings(const std::vector<PaddingRisk>& risks);

}  // namespace tilescope
