#pragma once

// To add a Rewrite, give it a file in `rewrites/`, declare it here, and list it in
// static_model.cpp.

#include "rewrite/fix_options.h"
#include "rewrite/model_editor.h"

namespace tilescope {

/// One kind of change to a model.
struct Rewrite {
  enum class Role : uint8_t { CleansUp, RemovesCause, ChangesResults };

  /// As `AppliedRewrite` has them. The description has a place for the count.
  const char* kind;
  Message (*describe)(int64_t count);
  Role role;
  /// Edits the model wherever it can, without committing, and returns the nodes that it rewrote.
  Result<std::vector<NodeId>> (*apply)(ModelEditor& editor, const FixOptions& options);
};

namespace rewrites {

extern const Rewrite kBindDimensions;
extern const Rewrite kBindValues;
extern const Rewrite kFoldConstants;
extern const Rewrite kRemoveDeadBranches;
extern const Rewrite kRemoveNoOps;
extern const Rewrite kMergeRepeats;
extern const Rewrite kMergeViews;
extern const Rewrite kMaskToWhere;
extern const Rewrite kCap;

}  // namespace rewrites

}  // namespace tilescope
