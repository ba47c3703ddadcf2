#pragma once

#include <filesystem>

#include "analysis/analysis.h"
#include "analysis/padding_risk.h"
#include "rewrite/fix_options.h"

namespace tilescope {

/// One of the files that a model becomes.
struct Piece {
  /// Empty until it is written.
  std::filesystem::path path;
  bool runsOnHost = false;
  /// The dimensions of its inputs that depend on data. They are for the user to bind or to gear.
  std::vector<std::string> dataDimensions;
  /// The file as it is.
  Analysis asWritten;
  /// The file with a sample size for each of `dataDimensions`.
  Analysis analysis;

  int64_t nodeCount() const { return analysis.graph().counts.totalNodes; }
  std::vector<std::string> inputNames() const;
  std::vector<std::string> outputNames() const;
};

/// What rewriting makes of a model.
struct FixPlan {
  /// A cause that is still in a piece for the NPU.
  struct Remainder {
    size_t piece;
    CauseId cause;
  };

  /// In the order in which they run.
  std::vector<Piece> pieces;
  std::vector<AppliedRewrite> rewrites;
  std::vector<Remainder> remaining;
  /// For the dimensions of the inputs, the sizes that are capped, and the pieces' own.
  std::vector<PaddingRisk> padding;
  /// The original's, in its order.
  std::vector<std::string> outputs;
  /// The original's inputs that became constants, as `FixOptions` has them.
  std::map<std::string, std::string> values;

  /// Of the FLOPs of all pieces, the share in those for the NPU.
  double npuFlopsShare() const;
  /// Equal for plans whose pieces have the same nodes and run in the same places. Session files
  /// hold this value.
  std::string digest() const;
};

}  // namespace tilescope
