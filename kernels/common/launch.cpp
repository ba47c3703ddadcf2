#include "kernels/common/launch.h"

#include <nlohmann/json.hpp>

#include "base/arithmetic.h"

namespace tilescope {
namespace {

// The most rows that one copy instruction can move.
constexpr int64_t kMaxRowsPerTile = 65535;

/// 0 if not even one row fits.
int64_t mostRowsThatFit(int64_t limit, const Soc& soc, const Footprint& footprint) {
  int64_t fitting = 0;
  while (fitting < limit) {
    const int64_t middle = fitting + (limit - fitting + 1) / 2;
    if (fits(footprint(middle), soc)) {
      fitting = middle;
    } else {
      limit = middle - 1;
    }
  }
  return fitting;
}

}  // namespace

int64_t paddedBytes(int64_t count, int64_t elementBytes) {
  return saturatingMul(ceilDiv(saturatingMul(count, elementBytes), kUbBlockBytes), kUbBlockBytes);
}

bool fits(const std::vector<UbBuffer>& buffers, const Soc& soc) {
  return totalBytes(buffers) <= soc.ubBytes;
}

int64_t declareCores(KnobSet& knobs, const Soc& soc, Origin origin) {
  return knobs.number(
      {.name = "cores", .help = "Most cores to use", .origin = origin, .min = 1, .max = soc.cores},
      soc.cores);
}

int64_t declareBuffers(KnobSet& knobs) {
  return knobs.number({.name = "buffers",
                       .help = "2 loads one tile while another is worked on",
                       .min = 1,
                       .max = 2},
                      2);
}

void declareRowsPerTile(KnobSet& knobs, const Soc& soc, int64_t rowsPerCore,
                        const Footprint& footprint) {
  const int64_t limit = std::clamp<int64_t>(rowsPerCore, 1, kMaxRowsPerTile);
  knobs.number({.name = "rows_per_tile", .help = "Rows held in UB at once", .min = 1, .max = limit},
               std::max<int64_t>(1, mostRowsThatFit(limit, soc, footprint)));
}

Result<RowTiles> planRows(int64_t rows, const Soc& soc, const Config& config,
                          const Footprint& footprint, Plan& plan) {
  const int64_t cores = config.number("cores");
  const RowTiles tiles{CoreShare::of(rows, cores), config.number("rows_per_tile")};
  plan.buffers = footprint(tiles.rowsPerTile);
  if (!fits(plan.buffers, soc)) {
    const int64_t fitting = mostRowsThatFit(tiles.rowsPerTile, soc, footprint);
    return fail(
        "ub_overflow", "this tiling needs {} B of UB but {} has {} B; {}", plan.ubBytes(), soc.name,
        soc.ubBytes,
        fitting > 0 ? Message("try rows_per_tile={}", fitting) : Message("not even one row fits"));
  }
  const CoreShare& share = tiles.share;
  plan.blockDim = share.cores;
  plan.fields.insert(
      plan.fields.end(),
      {{"rows_per_core", share.length, {"ceil({} rows / {} cores)", rows, cores}},
       {"block_dim", share.cores, {"ceil({} rows / {} per core)", rows, share.length}},
       {"tail_rows", share.tail, "left for the last core"},
       {"tiles_per_core",
        ceilDiv(share.length, tiles.rowsPerTile),
        {"ceil({} rows / {} per tile)", share.length, tiles.rowsPerTile}}});
  if (share.cores < cores) {
    plan.warnings.emplace_back("{} of {} cores are idle: {} rows make {} shares of {}",
                               cores - share.cores, cores, rows, share.cores, share.length);
  }
  return tiles;
}

Result<int64_t> normaliseAxis(int64_t axis, int64_t rank) {
  if (axis < -rank || axis >= rank) {
    return fail("bad_axis", "a shape of rank {} has no axis {}", rank, axis);
  }
  return axis < 0 ? axis + rank : axis;
}

Result<Config> requestConfig(const Json& request, const std::function<void(KnobSet&)>& declare) {
  KnobSet knobs(TS_TRY(configFromJson(request.value("knobs", Json::object()))));
  declare(knobs);
  return knobs.config();
}

DataType requestType(const Json& name) {
  return parseDataType(name.get<std::string>()).value_or(DataType::Undefined);
}

}  // namespace tilescope
