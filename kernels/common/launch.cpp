#include "kernels/common/launch.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "base/text.h"

namespace tilescope {
namespace {

// Below this, dividing a row costs the host more than a second thread gains.
constexpr int64_t kLongRowBytes = 256 << 10;
constexpr int64_t kLongRowBytesOnGpu = 64 << 10;
// An output this large would only push the input out of the last-level cache.
constexpr int64_t kStreamedBytes = 8 << 20;
// Huawei's advice for copies between global memory and UB.
constexpr int64_t kFastCopyBytes = 16 << 10;

int64_t coresPerRowOf(const Config& config) {
  return config.values.contains("cores_per_row") ? config.number("cores_per_row") : 1;
}

CoreShare shareOf(int64_t rows, const Config& config) {
  return CoreShare::of(rows, config.number("cores") / coresPerRowOf(config));
}

Message buffersText(const std::vector<CoreBuffer>& buffers) {
  std::vector<std::string> terms;
  for (const CoreBuffer& buffer : buffers) {
    terms.push_back((buffer.copies > 1 ? std::to_string(buffer.copies) + " * " : "") +
                    std::to_string(buffer.bytes) + " " + buffer.name);
  }
  return Message::verbatim(join(terms, " + "));
}

}  // namespace

int64_t paddedBytes(int64_t count, int64_t elementBytes) {
  return saturatingMul(ceilDiv(saturatingMul(count, elementBytes), kUbBlockBytes), kUbBlockBytes);
}

bool fits(const std::vector<CoreBuffer>& buffers, const Soc& soc) {
  return totalBytes(buffers) <= soc.usableUbBytes();
}

int64_t declareCores(KnobSet& knobs, const Soc& soc, Origin origin) {
  return knobs.number(
      {.name = "cores", .help = "Most cores to use", .origin = origin, .min = 1, .max = soc.cores},
      soc.cores);
}

int64_t declareBuffers(KnobSet& knobs, const Soc& soc) {
  Knob buffers{
      .name = "buffers", .help = "2 loads one tile while another is worked on", .min = 1, .max = 2};
  if (soc.kind == Soc::Kind::Ascend) return knobs.number(buffers, 2);
  // Where a cache stands in for UB, a second buffer only halves the tile.
  buffers.worthTrying = {"1"};
  return knobs.number(buffers, 1);
}

int64_t declareThreads(KnobSet& knobs, const Soc& soc) {
  if (soc.kind != Soc::Kind::Gpu) return 0;
  return std::stoll(knobs.choice(
      {.name = "threads", .help = "Threads in a block", .choices = {"128", "256", "512", "1024"}},
      "1024"));
}

int64_t threadsOf(const Config& config) {
  return config.values.contains("threads") ? config.number("threads") : 0;
}

void declareCoresPerRow(KnobSet& knobs, const Soc& soc, int64_t rows, int64_t rowBytes) {
  if (soc.kind == Soc::Kind::Ascend) return;
  const int64_t cores = knobs.resolved().number("cores");
  const int64_t leastBytes = soc.kind == Soc::Kind::Gpu ? kLongRowBytesOnGpu : kLongRowBytes;
  knobs.number(
      {.name = "cores_per_row", .help = "Cores that divide a row", .min = 1, .max = cores},
      std::max<int64_t>(1, std::min(cores / std::max<int64_t>(rows, 1), rowBytes / leastBytes)));
}

void declareRowsPerTile(KnobSet& knobs, const Soc& soc, int64_t rows, const Footprint& footprint,
                        int64_t preferred) {
  const int64_t limit =
      std::clamp<int64_t>(shareOf(rows, knobs.resolved()).length, 1, kMaxRowsPerTile);
  const int64_t fitting = largestThat(std::min(limit, preferred),
                                      [&](int64_t count) { return fits(footprint(count), soc); });
  knobs.number({.name = "rows_per_tile", .help = "Rows held in UB at once", .min = 1, .max = limit},
               std::max<int64_t>(1, fitting));
}

void declareStreaming(KnobSet& knobs, const Soc& soc, int64_t outputBytes) {
  if (soc.kind != Soc::Kind::Host) return;
  knobs.number({.name = "streaming", .help = "1 writes past the caches", .min = 0, .max = 1},
               streamingOf({}, outputBytes));
}

int64_t streamingOf(const Config& config, int64_t outputBytes) {
  if (config.values.contains("streaming")) return config.number("streaming");
  return outputBytes >= kStreamedBytes ? 1 : 0;
}

RowTiles tilesOf(int64_t rows, const Config& config) {
  return {shareOf(rows, config), config.number("rows_per_tile"), config.number("buffers"),
          coresPerRowOf(config)};
}

void planShare(const CoreShare& share, int64_t cores, const Message& unit, Plan& plan) {
  plan.workUnit = unit;
  for (int64_t core = 0; core < share.cores; ++core) {
    plan.workPerCore.push_back(share.end(core) - share.begin(core));
  }
  if (share.cores == 0) {
    plan.warnings.emplace_back("the tensor is empty, so nothing is launched");
  } else if (share.cores < cores) {
    plan.warnings.emplace_back("{} of {} cores are idle: {} {} make {} shares of {}",
                               cores - share.cores, cores, share.items(), unit, share.cores,
                               share.length);
  }
  if (4 * share.tail <= 3 * share.length && share.cores > 1) {
    plan.warnings.emplace_back("the tail is uneven: the last core has {} {}, and the others {}",
                               share.tail, unit, share.length);
  }
}

Result<RowTiles> planRows(int64_t rows, const Soc& soc, const Config& config,
                          const Footprint& footprint, Plan& plan) {
  const RowTiles tiles = tilesOf(rows, config);
  plan.buffers = footprint(tiles.rowsPerTile);
  if (!fits(plan.buffers, soc)) {
    return fail(Errc::UbOverflow, "the buffers must fit in UB, but {} = {} B, and {} has {} B",
                buffersText(plan.buffers), plan.ubBytes(), soc.name, soc.usableUbBytes());
  }
  const CoreShare& share = tiles.share;
  const int64_t cores = config.number("cores") / tiles.coresPerRow;
  const int64_t tileCount = ceilDiv(share.length, tiles.rowsPerTile);
  const int64_t lastTile = share.length - std::max<int64_t>(0, tileCount - 1) * tiles.rowsPerTile;
  plan.blockDim = share.cores * tiles.coresPerRow;
  const Message shares("ceil({} rows / {} per core)", rows, share.length);
  plan.fields.insert(
      plan.fields.end(),
      {{"rows_per_core", share.length, {"ceil({} rows / {} cores)", rows, cores}},
       {"block_dim", plan.blockDim,
        tiles.coresPerRow == 1 ? shares
                               : Message("{} * {} cores per row", shares, tiles.coresPerRow)},
       {"tail_rows", share.tail, {"{} - ({} - 1) * {}", rows, share.cores, share.length}},
       {"tiles_per_core",
        tileCount,
        {"ceil({} rows / {} per tile)", share.length, tiles.rowsPerTile}},
       {"last_tile_rows",
        lastTile,
        {"{} - ({} - 1) * {}", share.length, tileCount, tiles.rowsPerTile}}});
  planShare(share, cores, "rows", plan);
  const std::vector<int64_t> perShare = std::exchange(plan.workPerCore, {});
  for (const int64_t amount : perShare) {
    plan.workPerCore.insert(plan.workPerCore.end(), tiles.coresPerRow, amount);
  }
  if (tileCount > 1 && 4 * lastTile <= tiles.rowsPerTile && soc.kind == Soc::Kind::Ascend) {
    plan.warnings.emplace_back(
        "the tail is uneven: each core's last tile has {} of {} rows; rows_per_tile={} is even",
        lastTile, tiles.rowsPerTile, ceilDiv(share.length, tileCount));
  }
  plan.record = {{"rows_per_core"}, {"cores"},   {"tail_rows"},
                 {"rows_per_tile"}, {"buffers"}, {"cores_per_row"}};
  return tiles;
}

void warnOfCopies(int64_t rowBytes, int64_t copyBytes, const Soc& soc, Plan& plan) {
  if (soc.kind != Soc::Kind::Ascend || plan.blockDim == 0) return;
  if (rowBytes % kUbBlockBytes != 0) {
    plan.warnings.emplace_back("rows of {} B are not aligned to 32 B, so each takes {} B of UB",
                               rowBytes, paddedBytes(rowBytes, 1));
  }
  if (copyBytes < kFastCopyBytes) {
    plan.warnings.emplace_back("copies of {} B are small; an NPU is fastest from {} B up",
                               copyBytes, kFastCopyBytes);
  }
}

void AxesBuilder::prepend(int64_t extent, int64_t stride) {
  if (extent == 1) return;
  if (!reversed_.empty() && stride == reversed_.back().first * reversed_.back().second) {
    reversed_.back().first *= extent;
  } else {
    reversed_.emplace_back(extent, stride);
  }
}

Result<Axes> AxesBuilder::build() const {
  if (reversed_.empty()) return Axes{1, {1}, {1}};
  if (std::ssize(reversed_) > kMaxRank) {
    return fail(Errc::BadRank, "the kernel follows {} separate axes at most", kMaxRank);
  }
  Axes axes{std::ssize(reversed_)};
  for (int64_t axis = 0; axis < axes.rank; ++axis) {
    std::tie(axes.extents[axis], axes.strides[axis]) = reversed_[axes.rank - 1 - axis];
  }
  return axes;
}

std::vector<RecordField> AxesBuilder::fieldsOf(const std::string& name) {
  return {{name + "_rank"}, {name + "_extents", kMaxRank}, {name + "_strides", kMaxRank}};
}

SourceType sourceTypeOf(DataType type) {
  if (type == DataType::Int8) return kInt8;
  return type == DataType::Float32 ? kFloat32 : type == DataType::Float16 ? kFloat16 : kBFloat16;
}

std::string productText(std::span<const int64_t> factors) {
  return factors.empty() ? "1" : join(factors, " * ");
}

Result<int64_t> normaliseAxis(int64_t axis, int64_t rank) {
  if (axis < -rank || axis >= rank) {
    return fail(Errc::BadAxis, "a shape of rank {} has no axis {}", rank, axis);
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
