#pragma once

#include "partition/cause_sets.h"
#include "partition/partition_model.h"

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
  std::string name;  ///< The dimension's name, or the node's path.
  NodeId node;       ///< For a dimension, the first input that has it.

  /// For NotInferred: the size follows from a constant that was too large to read.
  bool isUnreadConstant = false;

  /// "dim:batch" or "node:NonZero_3".
  std::string key() const;
  Message description() const;
  Message remedy() const;
};

std::string_view nameOf(Cause::Kind kind);

/// The root causes of a graph, and which of them each tensor and node suffers from. A node or
/// tensor turns static once all of its causes are removed.
class CauseMap {
 public:
  /// `model` has the user's overrides, but no cause removed.
  CauseMap(const PartitionModel& model, const Shapes& shapes, const TraitTable& traits);

  const std::vector<Cause>& all() const { return causes_; }

  const CauseSets& sets() const { return sets_; }
  /// Why the tensor's shape is unknown.
  CauseSets::Id ofTensor(TensorId id) const { return tensorSets_[id]; }
  /// Why any shape at the node is.
  CauseSets::Id ofShapesAt(NodeId id) const { return shapeSets_[id]; }
  /// The causes of its shapes, and whatever else marks the node itself as dynamic.
  CauseSets::Id ofNode(NodeId id) const { return nodeSets_[id]; }

  /// The causes with these keys, and in a GE dump the dimensions that are bound.
  Result<CauseSet> resolve(const std::set<std::string>& keys) const;

 private:
  friend class CauseTracer;

  std::vector<Cause> causes_;
  CauseSet boundDims_;
  /// The keys of dimensions by the names that the file gives them, where those are not their own,
  /// and the keys that each stands for.
  std::map<std::string, std::set<std::string>> aliases_;
  CauseSets sets_;
  std::vector<CauseSets::Id> tensorSets_, shapeSets_, nodeSets_;
};

}  // namespace tilescope
