#pragma once

#include "op/operator.h"

namespace tilescope::split {

/// A negative extent is dynamic.
struct Inputs {
  DataType type;
  std::vector<int64_t> shape;
  int64_t axis;
  std::vector<int64_t> sizes;
};

/// Sets of flags: an output is aligned to 32 bytes, has a small tail, or is neither.
enum GroupType : uint8_t {
  kNone = 0,
  kDefault = 1,
  kAligned = 2,
  kSmallTail = 4,
  kAlignedSmallTail = kAligned | kSmallTail,
};

const char* groupTypeName(GroupType type);

/// Outputs that are copied into UB together. A `kNone` group is one output, of width -1.
struct Group {
  int64_t start;
  int64_t end;
  GroupType type;
  int64_t width;  ///< In elements.

  int64_t members() const { return end - start; }
};

/// The limits are CANN's. The groups are not: CANN's Split forms none, so these follow its Concat.
struct Grouping {
  int64_t maxOutputsPerGroup;
  int64_t defaultLimit;
  int64_t smallTailLimit;
  /// Elements per index of the axis; -1 if dynamic, and then there are no groups.
  int64_t innerElements;
  std::vector<Group> groups;
};

inline constexpr int64_t kMaxOutputsPerGroup = 48;

Status checkInputs(const Inputs& inputs);
void declareGroupKnobs(int64_t outputs, KnobSet& knobs);
Result<Grouping> groupOutputs(const Inputs& inputs, const Config& config);

}  // namespace tilescope::split
