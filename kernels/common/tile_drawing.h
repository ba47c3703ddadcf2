#pragma once

#include "kernels/common/records.h"
#include "op/drawing.h"

namespace tilescope {

/// A matrix with its rows running rightwards, cut into cores' shares and those into tiles. Where
/// there are many, the middle ones are left out.
Drawing drawTiles(Message title, const RowTiles& tiles, int64_t columns, int64_t colsPerTile);

}  // namespace tilescope
