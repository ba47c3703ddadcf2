#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/arithmetic.h"
#include "base/half.h"
#include "base/sorted.h"
#include "kernels/common/baseline.h"
#include "kernels/common/launch.h"
#include "kernels/common/tile_drawing.h"
#include "kernels/mean/formulas.h"
#include "kernels/mean/record.h"

namespace tilescope::mean {
namespace {

constexpr int64_t kHostColumnsAtOnce = 2048;
constexpr int64_t kGpuChunkElements = 4096;
constexpr int64_t kGpuSumBytes = 4096;

/// The workload as CANN's Mean sees it: the reduced axes moved last and flattened.
struct Matrix {
  std::vector<int64_t> keptExtents, reducedExtents;
  int64_t rows, columns;
  AxesBuilder kept, reduced;
  Layout layout = kRows;
};

Matrix matrixOf(const Workload& work) {
  const auto& axes = work.arguments.at("axes");
  Matrix matrix{.rows = 1, .columns = 1};
  for (int64_t axis = std::ssize(work.shape) - 1, stride = 1; axis >= 0; --axis) {
    const int64_t extent = work.shape[axis];
    const bool isReduced = std::ranges::binary_search(axes, axis);
    if (isReduced && extent > 1 && matrix.rows > 1 && matrix.layout == kRows) {
      matrix.layout = matrix.columns == 1 ? kColumns : kScattered;
    }
    auto& extents = isReduced ? matrix.reducedExtents : matrix.keptExtents;
    extents.insert(extents.begin(), extent);
    (isReduced ? matrix.reduced : matrix.kept).prepend(extent, stride);
    (isReduced ? matrix.columns : matrix.rows) *= extent;
    stride *= extent;
  }
  return matrix;
}

ElementSizes sizesOf(const Workload& work, const std::string& accumulator) {
  return {bytesOf(work.type), accumulator == "float16" ? 2 : 4};
}

/// A GPU's threads divide the tile's rows, and each should have a few loads to make.
int64_t rowsAtOnceOnGpu(const Matrix& matrix, int64_t rowBytes, int64_t threads) {
  constexpr int64_t kWarp = 32;
  if (matrix.layout == kColumns) return 2 * kWarp;
  return threads / std::bit_floor<uint64_t>(std::clamp<int64_t>(rowBytes / 64, 1, kWarp));
}

Footprint footprintOf(int64_t columns, ElementSizes sizes, int64_t buffers, const Soc& soc) {
  if (soc.kind == Soc::Kind::Gpu) {
    return [](int64_t /*rows*/) { return std::vector<CoreBuffer>{{"sums", kGpuSumBytes}}; };
  }
  return [=](int64_t rows) -> std::vector<CoreBuffer> {
    int64_t safeBytes = INT64_MAX;
    if (const auto scratch = cannScratch(columns, sizes)) {
      const int64_t written = bytesWritten(*scratch, sizes, rows, soc.architecture);
      safeBytes = std::max(scratch->bytes, alignUp(written, kUbBlockBytes));
    }
    std::vector<CoreBuffer> tile = {
        {"input", saturatingMul(rows, paddedBytes(columns, sizes.source)), buffers},
        {"output", paddedBytes(rows, sizes.source), buffers},
        {"scratch", safeBytes}};
    if (soc.runsAscendC) {
      const Workspace needed = workspaceOf(rows, columns, sizes.source);
      tile.back().bytes = std::max(safeBytes, needed.castBytes + needed.workBytes);
      tile.push_back({"sums", needed.sumBytes, 3});
    }
    return tile;
  };
}

std::vector<int64_t> axesFrom(int64_t first, size_t rank) {
  std::vector<int64_t> axes(std::max<int64_t>(0, static_cast<int64_t>(rank) - first));
  std::iota(axes.begin(), axes.end(), first);
  return axes;
}

/// Dumps rarely hold the value of a constant, but the shapes often leave one choice.
std::optional<std::vector<int64_t>> axesBetween(const std::vector<int64_t>& in,
                                                const std::vector<int64_t>& out) {
  const bool keepsRank = in.size() == out.size();
  const auto matchFrom = [&](int64_t step) {
    std::vector<int64_t> reduced;
    int64_t next = step > 0 ? 0 : std::ssize(out) - 1;
    for (int64_t axis = step > 0 ? 0 : std::ssize(in) - 1; axis >= 0 && axis < std::ssize(in);
         axis += step) {
      const bool isKept = next >= 0 && next < std::ssize(out) && in[axis] == out[next];
      if (!isKept && in[axis] != 1) reduced.push_back(axis);
      if (isKept || keepsRank) next += step;
    }
    sortUnique(reduced);
    return reduced;
  };
  std::vector<int64_t> reduced = matchFrom(1);
  int64_t elements = saturatingProduct(out);
  for (const int64_t axis : reduced) elements = saturatingMul(elements, in[axis]);
  if (reduced != matchFrom(-1) || elements != saturatingProduct(in)) return std::nullopt;
  return reduced;
}

void warnOfOddities(const Matrix& matrix, ElementSizes sizes, const Soc& soc, Plan& plan) {
  if (sizes.accumulator == 2) {
    plan.warnings.emplace_back("float16 sums overflow past 65504, and 1/{} is rounded to float16",
                               matrix.columns);
  }
  if (matrix.layout != kRows && soc.kind == Soc::Kind::Ascend) {
    plan.warnings.emplace_back(
        "the reduced axes are not last, so CANN would transpose first; our kernels read in place");
  }
}

Result<Record> recordOf(const Workload& work, const Matrix& matrix, const RowTiles& tiles,
                        const Config& config) {
  const bool inFloat16 = config.choice("acc_type") == "float16";
  const float scale = 1.0F / static_cast<float>(matrix.columns);
  Record record{.tiles = tiles,
                .columns = matrix.columns,
                .colsPerTile = config.number("cols_per_tile"),
                .sourceType = sourceTypeOf(work.type),
                .accumulateInFloat16 = inFloat16 ? 1 : 0,
                .layout = matrix.layout,
                .scale = inFloat16 ? float16ToFloat(floatToFloat16(scale)) : scale};
  record.kept = TS_TRY(matrix.kept.build());
  record.reduced = TS_TRY(matrix.reduced.build());
  return record;
}

void planLaunch(const Workload& work, const Record& record, int64_t rows, int64_t threads,
                Plan& plan) {
  plan.appendTiling(record);
  plan.nameMembers(
      {{"n"}, {"cols_per_tile"}, {"source_type"}, {"accumulate_in_float16"}, {"layout"}});
  plan.nameMembers(AxesBuilder::fieldsOf("kept"));
  plan.nameMembers(AxesBuilder::fieldsOf("reduced"));
  plan.nameMembers(
      {{"scale", 0, DataType::Float32}, {"unused", 0, DataType::Float32}, {"aligns_sums"}});

  using Role = TensorSpec::Role;
  Launch& launch = plan.launch;
  launch.tensors = {{"x", work.type, rows * record.columns}, {"y", work.type, rows, Role::Output}};
  if (rows == 0) return;
  const int64_t treeLevels = std::bit_width(static_cast<uint64_t>(record.columns)) + 1;
  const int64_t gathered = record.layout == kRows ? 0 : record.colsPerTile;
  const int64_t scratchBytes = 4 * (treeLevels + 1) * record.hostLineLength() + 4 * gathered;
  launch.steps = {{"mean_block", plan.blockDim, scratchBytes, 4 * threads, threads, 2}};
  if (record.tiles.coresPerRow == 1) return;
  launch.tensors.push_back(
      {"chunk_sums", DataType::Float32, rows * record.chunksPerRow(), Role::Workspace});
  launch.steps.push_back({"mean_of_chunks", record.tiles.share.cores, scratchBytes, 0, threads, 2});
}

Result<Json> answerRequest(const Json& request) {
  TS_TRY(requestConfig(request, [](KnobSet& /*none*/) {}));
  const Json& in = request.at("inputs");
  const ElementSizes sizes{integerOf(in.at("src_type_size")), integerOf(in.at("acc_type_size"))};
  const Scratch scratch = TS_TRY(cannScratch(integerOf(in.at("n")), sizes));
  return Json{{"min_size", scratch.bytes},
              {"max_size", scratch.bytes},
              {"max_live_nodes", 1},
              {"extra_buffer", 0},
              {"reuse_warning", in.value("reuse_source", false)}};
}

class MeanTiler final : public Tiler {
 public:
  std::vector<OperatorArgument> arguments() const override {
    return {{"axes", "the axes to average over; the last one by default"}};
  }

  Workload example() const override { return {"mean", {384, 400}}; }

  Result<std::vector<Match>> match(const NodeView& node) const override {
    const NodeView::Port& input = node.inputs.front();
    const NodeView::Port& output = node.outputs.front();
    std::optional<std::vector<int64_t>> axes;
    if (node.type == "GlobalAveragePool") {
      axes = axesFrom(2, input.shape.size());
    } else if (node.type != "ReduceMean" && node.type != "ReduceMeanD") {
      return {};
    } else if (axes = node.attributeOrInput("axes", 1);
               !axes && (!node.isOnnx ||
                         (node.inputs.size() > 1 && node.inputs[1].type != DataType::Undefined))) {
      axes = axesBetween(input.shape, output.shape);
      if (!axes && !node.hasFreeSizes) {
        return fail(Errc::NotTunable, "neither the file nor the shapes tell the axes of this {}",
                    node.type);
      }
    } else if (!axes || axes->empty()) {
      axes = axesFrom(0, output.shape == input.shape ? 0 : input.shape.size());
    }
    const Workload work{"mean", input.shape, input.type, {{"axes", axes.value_or(axesFrom(0, 0))}}};
    return std::vector<Match>{{work}};
  }

  Result<Workload> normalise(Workload work) const override {
    if (!isFloating(work.type) || work.type == DataType::Float64) {
      return fail(Errc::BadDtype, "Mean takes float16, bfloat16 or float32, not {}",
                  nameOf(work.type));
    }
    auto& axes = work.arguments.try_emplace("axes", 1, -1).first->second;
    for (int64_t& axis : axes) axis = TS_TRY(normaliseAxis(axis, std::ssize(work.shape)));
    sortUnique(axes);
    return work;
  }

  void declareKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const override {
    const Matrix matrix = matrixOf(work);
    Knob accumulator{.name = "acc_type", .help = "The type of the sums", .choices = {"float32"}};
    // A search must not trade precision for speed.
    accumulator.worthTrying = {"float32"};
    if (work.type == DataType::Float16) accumulator.choices.emplace_back("float16");
    const ElementSizes sizes = sizesOf(work, knobs.choice(accumulator, "float32"));
    declareCores(knobs, soc);
    const int64_t buffers = declareBuffers(knobs, soc);
    declareCoresPerRow(knobs, soc, matrix.rows, matrix.columns * sizes.source);
    // Adding down columns, a CPU is fastest with many at once.
    const int64_t rowsToFit = soc.kind == Soc::Kind::Host && matrix.layout == kColumns
                                  ? std::min(matrix.rows, kHostColumnsAtOnce)
                                  : 1;

    // Powers of two, so that the sums of the chunks are nodes of the whole row's tree.
    Knob columns{.name = "cols_per_tile", .help = "Elements of a row held in UB at once"};
    std::string widestThatFits;
    const bool isGpu = soc.kind == Soc::Kind::Gpu;
    for (int64_t width = kRepeatBytes / sizes.accumulator;; width *= 2) {
      width = std::min(width, matrix.columns);
      columns.choices.push_back(std::to_string(width));
      if (widestThatFits.empty() ||
          (isGpu ? width <= kGpuChunkElements
                 : fits(footprintOf(width, sizes, buffers, soc)(rowsToFit), soc))) {
        widestThatFits = columns.choices.back();
      }
      if (width == matrix.columns) break;
    }
    // On a GPU, chunks only say where cores divide a row.
    if (isGpu) columns.worthTrying = {widestThatFits};
    const int64_t width = std::stoll(knobs.choice(columns, widestThatFits));
    const int64_t threads = declareThreads(knobs, soc);
    declareRowsPerTile(
        knobs, soc, matrix.rows, footprintOf(width, sizes, buffers, soc),
        isGpu ? rowsAtOnceOnGpu(matrix, matrix.columns * sizes.source, threads) : kMaxRowsPerTile);
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    const Matrix matrix = matrixOf(work);
    const ElementSizes sizes = sizesOf(work, config.choice("acc_type"));
    const int64_t width = config.number("cols_per_tile");
    TS_TRY(cannScratch(matrix.columns, sizes));
    const Scratch scratch = TS_TRY(cannScratch(width, sizes));

    Plan plan;
    plan.fields = {
        {"rows", matrix.rows, {"{}: the kept axes", productText(matrix.keptExtents)}},
        {"n", matrix.columns, {"{}: the reduced axes", productText(matrix.reducedExtents)}},
        {"repeats",
         scratch.repeats,
         {"ceil({} / {} per repeat)", width, scratch.perRepeat},
         Origin::Cann},
        {"inner",
         scratch.paddedRow,
         {"align({} * {} B, 32) / {} B", width, sizes.source, sizes.source},
         Origin::Cann},
        {"tmp_bytes",
         scratch.bytes,
         {"align({} repeats, 32) + {} B for the cast", scratch.repeats, scratch.castBytes},
         Origin::Cann}};
    const Footprint footprint = footprintOf(width, sizes, config.number("buffers"), soc);
    const RowTiles tiles = TS_TRY(planRows(matrix.rows, soc, config, footprint, plan));
    const int64_t written = bytesWritten(scratch, sizes, tiles.rowsPerTile, soc.architecture);
    plan.fields.push_back(
        {"safe_tmp_bytes",
         std::max(scratch.bytes, alignUp(written, kUbBlockBytes)),
         {"max({} B, align({} B that CANN's kernel writes, 32))", scratch.bytes, written}});
    const int64_t chunkBytes = width * sizes.source;
    warnOfCopies(chunkBytes, chunkBytes * tiles.rowsPerTile, soc, plan);
    warnOfOddities(matrix, sizes, soc, plan);
    if (written > scratch.bytes && soc.kind == Soc::Kind::Ascend) {
      plan.warnings.emplace_back(
          "CANN asks for {} B of scratch, but its kernel writes {} B; this Plan allocates enough",
          scratch.bytes, written);
    }
    Record record = TS_TRY(recordOf(work, matrix, tiles, config));
    record.alignsSums = soc.runsAscendC && soc.architecture == kArchitecture950 ? 1 : 0;
    planLaunch(work, record, matrix.rows, threadsOf(config), plan);
    return plan;
  }

  std::vector<Drawing> draw(const Workload& work, const Soc& /*soc*/,
                            const Config& config) const override {
    const Matrix matrix = matrixOf(work);
    return {drawTiles("The input in tiles", tilesOf(matrix.rows, config), matrix.columns,
                      config.number("cols_per_tile"))};
  }

  std::optional<Baseline> baseline(const Workload& work, const Soc& /*soc*/,
                                   const Plan& plan) const override {
    const auto& axes = work.arguments.at("axes");
    // The vendor's Mean takes no axes to mean all of them.
    if (axes.empty()) return std::nullopt;
    return baselineOf(plan, "aclnnMean",
                      {tensorArgument(plan, 0, work.shape),
                       integersArgument(axes),
                       integerArgument(0),
                       {.kind = LibraryArgument::Kind::Type, .type = work.type},
                       tensorArgument(plan, 1, matrixOf(work).keptExtents)});
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& /*soc*/) const override {
    if (request.at("op") != "mean") return std::nullopt;
    return answerRequest(request);
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<MeanTiler>(); }

}  // namespace tilescope::mean
