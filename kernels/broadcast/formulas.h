#pragma once

#include "expr/expr.h"
#include "op/knob.h"
#include "op/operator.h"

namespace tilescope::broadcast {

using Exprs = std::vector<Expr>;

struct Inputs {
  DataType type;
  /// The extents of all axes.
  Exprs inRepeats, outRepeats;
  /// The axes inside one UB tile.
  Exprs axisSizes, inStrides, outStrides;
};

/// A tile of the last `tileRank` axes. The shapes have one rank.
Inputs inputsFromShapes(DataType type, const Exprs& in, const Exprs& out, size_t tileRank);

/// Separate runs of axes whose extents are not surely equal.
int countRepeatedRuns(const Inputs& in);

struct Scratch {
  bool extraPath;
  Expr bytes;
  Message reason;
};

int64_t declareBaseBytes(KnobSet& knobs);
Result<Scratch> cannScratch(const Inputs& inputs, int64_t baseBytes);

}  // namespace tilescope::broadcast
