#pragma once

#include <deque>

#include "partition/cut_model.h"

namespace tilescope {

/// Where being dynamic starts. A node is at most one cause.
struct Cause {
  enum class Kind : uint8_t {
    FreeDimension,
    DataDependent,
    NotInferred,
    ValueTiling,
    Forced,
    Host,
    NoAddressRefresh,
  };

  Kind kind;
  std::string name;  ///< Of the dimension, or the node's path.
  NodeId node;       ///< For a dimension, the first input that has it.

  /// "dim:batch" or "node:NonZero_3".
  std::string key() const;
  Message description() const;
  Message remedy() const;
};

std::string_view nameOf(Cause::Kind kind);

using CauseId = int32_t;
/// Sorted.
using CauseSet = std::vector<CauseId>;

/// The root causes of a graph, and which of them each tensor and node suffers from. A node or
/// tensor turns static once all of its causes are removed.
class CauseMap {
 public:
  /// `model` has the user's overrides, but no cause removed.
  CauseMap(const CutModel& model, const Shapes& shapes, const TraitTable& traits);

  const std::vector<Cause>& all() const { return causes_; }

  /// Why the tensor's shape is unknown.
  const CauseSet& ofTensor(TensorId id) const { return sets_[tensorSets_[id]]; }
  /// Why any shape at the node is.
  const CauseSet& ofShapesAt(NodeId id) const { return sets_[shapeSets_[id]]; }
  /// Those, and whatever else marks the node itself as dynamic.
  const CauseSet& ofNode(NodeId id) const { return sets_[nodeSets_[id]]; }

  /// The causes with these keys, and in a GE dump the dimensions that are bound.
  Result<CauseSet> resolve(const std::set<std::string>& keys) const;

 private:
  friend class CauseTracer;
  using SetId = int32_t;

  std::vector<Cause> causes_;
  CauseSet boundDims_;
  /// Most tensors share a few sets. The first is empty.
  std::deque<CauseSet> sets_{1};
  std::vector<SetId> tensorSets_, shapeSets_, nodeSets_;
};

}  // namespace tilescope
