#pragma once

// What the tilers share: dealing rows to cores, and fitting tiles of rows into UB.

#include <functional>

#include "kernels/common/core_share.h"
#include "op/operator.h"

namespace tilescope {

inline constexpr int64_t kUbBlockBytes = 32;

/// `count` elements of `elementBytes`, padded to whole UB blocks. Saturates.
int64_t paddedBytes(int64_t count, int64_t elementBytes);

/// The UB buffers that a tile of so many rows needs. Their total never shrinks as rows grow.
using Footprint = std::function<std::vector<UbBuffer>(int64_t rows)>;

bool fits(const std::vector<UbBuffer>& buffers, const Soc& soc);

int64_t declareCores(KnobSet& knobs, const Soc& soc, Origin origin = Origin::Tilescope);
int64_t declareBuffers(KnobSet& knobs);
void declareRowsPerTile(KnobSet& knobs, const Soc& soc, int64_t rowsPerCore,
                        const Footprint& footprint);

/// Adds the block count, buffers, fields and warnings that follow from the three knobs above.
Result<RowTiles> planRows(int64_t rows, const Soc& soc, const Config& config,
                          const Footprint& footprint, Plan& plan);

/// Resolves a negative axis.
Result<int64_t> normaliseAxis(int64_t axis, int64_t rank);

/// The `knobs` of a line of `tile --requests`, checked against those that `declare` declares.
Result<Config> requestConfig(const Json& request, const std::function<void(KnobSet&)>& declare);

/// Undefined for a name that is not a type's, which the formulas then refuse.
DataType requestType(const Json& name);

}  // namespace tilescope
