#pragma once

// What the tilers share: dealing rows to cores, and fitting tiles of rows into UB.

#include <functional>

#include "kernels/common/records.h"
#include "op/operator.h"

namespace tilescope {

inline constexpr int64_t kUbBlockBytes = 32;
/// The most rows that one copy instruction can move.
inline constexpr int64_t kMaxRowsPerTile = 65535;

/// `count` elements of `elementBytes`, padded to whole UB blocks. Saturates.
int64_t paddedBytes(int64_t count, int64_t elementBytes);

/// The UB buffers that a tile of so many rows needs. Their total never shrinks as rows grow.
using Footprint = std::function<std::vector<CoreBuffer>(int64_t rows)>;

bool fits(const std::vector<CoreBuffer>& buffers, const Soc& soc);

int64_t declareCores(KnobSet& knobs, const Soc& soc, Origin origin = Origin::Tilescope);
int64_t declareBuffers(KnobSet& knobs, const Soc& soc);
/// Only a GPU has this knob; elsewhere the value is 0.
int64_t declareThreads(KnobSet& knobs, const Soc& soc);
int64_t threadsOf(const Config& config);
/// After `cores`. An NPU does not have this knob.
void declareCoresPerRow(KnobSet& knobs, const Soc& soc, int64_t rows, int64_t rowBytes);
/// After those. The default is the most that fit, up to `preferred`.
void declareRowsPerTile(KnobSet& knobs, const Soc& soc, int64_t rows, const Footprint& footprint,
                        int64_t preferred = kMaxRowsPerTile);

/// Whether the CPU writes past its caches. Only the host has this as a knob.
void declareStreaming(KnobSet& knobs, const Soc& soc, int64_t outputBytes);
int64_t streamingOf(const Config& config, int64_t outputBytes);

RowTiles tilesOf(int64_t rows, const Config& config);

/// Adds the block count, buffers, fields and warnings that follow from the knobs above. The
/// record must start with the RowTiles, whose members this names.
Result<RowTiles> planRows(int64_t rows, const Soc& soc, const Config& config,
                          const Footprint& footprint, Plan& plan);

/// Adds what a share gives each of `cores` cores to do, and warns if that is uneven.
void planShare(const CoreShare& share, int64_t cores, const Message& unit, Plan& plan);

/// Warns of what makes an NPU's copies slow. `rowBytes` is the length of one row of a copy.
void warnOfCopies(int64_t rowBytes, int64_t copyBytes, const Soc& soc, Plan& plan);

/// Builds Axes from the last axis to the first, joining those that continue each other.
class AxesBuilder {
 public:
  void prepend(int64_t extent, int64_t stride);
  Result<Axes> build() const;

  static std::vector<RecordField> fieldsOf(const std::string& name);

 private:
  std::vector<std::pair<int64_t, int64_t>> reversed_;
};

/// `type` is one that has a SourceType.
SourceType sourceTypeOf(DataType type);

/// "4 * 50", or "1" for no factors.
std::string productText(std::span<const int64_t> factors);

/// Resolves a negative axis.
Result<int64_t> normaliseAxis(int64_t axis, int64_t rank);

/// The `knobs` of a line of `tile --requests`, checked against those that `declare` declares.
Result<Config> requestConfig(const Json& request, const std::function<void(KnobSet&)>& declare);

/// Undefined for a name that is not a type's, which the formulas then refuse.
DataType requestType(const Json& name);

}  // namespace tilescope
