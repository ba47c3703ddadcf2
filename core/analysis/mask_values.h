#pragma once

#include <unordered_map>

#include "graph/sample_sizes.h"

namespace tilescope {

/// What a tensor holds at the padded positions of one of its axes.
struct PaddedValue {
  enum class Kind : uint8_t {
    Anything,
    Zero,
    One,
    /// So far below zero that its exponential vanishes.
    VeryNegative,
    /// It comes from a mask, in a way that could not be followed.
    Unproven,
  };

  Kind kind = Kind::Anything;
  /// The input that is the mask, or the node that compares positions with a length. It is kNone
  /// for a mask that follows from sizes alone, such as a causal one.
  NodeId mask = kNone;
};

/// Whether a model's input is named or typed as a mask.
bool looksLikeMask(const Node& input, DataType type);

/// Models turn a mask into the tensor that they add or multiply in too many ways to match patterns.
/// So this runs that part of the graph, at small sizes, on a mask that marks some padding.
class MaskValues {
 public:
  /// `filler` is what the masks hold at the padded positions: 0 or 1.
  MaskValues(const Graph& graph, const Shapes& shapes, std::string symbol, int64_t filler);

  /// Nothing if the tensor depends on more than masks, sizes and constants.
  std::optional<PaddedValue> at(TensorId id, int64_t axis);

 private:
  /// What a tensor follows from, besides those that are listed before it.
  enum class Source : uint8_t {
    Sizes,
    Mask,
    /// Integers of an input, which give a mask once they are compared with the id of the padding.
    Ids,
    Data,
  };

  struct Origin {
    Source source = Source::Data;
    NodeId mask = kNone;
  };

  void traceOrigins();
  Origin originOf(NodeId id) const;
  /// Whether the node is `positions < length`, in any of its spellings, with the length at `port`.
  bool comparesWithLength(const Node& node, size_t port) const;
  bool hasPaddedAxis(const TensorFacts& facts) const;
  const Array* valueOf(TensorId wanted);
  void compute(NodeId id);
  std::optional<Array> sampleMask(const TensorFacts& facts) const;

  const Graph& graph_;
  const Shapes& shapes_;
  std::string symbol_;
  int64_t filler_;
  SampleSizes trueSizes_, paddedSizes_;
  std::vector<Origin> origins_;
  std::unordered_map<TensorId, std::optional<Array>> values_;
  int64_t elementsLeft_;
};

}  // namespace tilescope
