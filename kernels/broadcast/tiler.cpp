#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "base/text.h"
#include "kernels/broadcast/formulas.h"
#include "kernels/broadcast/record.h"
#include "kernels/broadcast/requests.h"
#include "kernels/common/baseline.h"
#include "kernels/common/launch.h"
#include "kernels/common/tile_drawing.h"

namespace tilescope::broadcast {
namespace {

using Extents = std::span<const int64_t>;

/// ONNX's element-wise operators that broadcast their inputs.
constexpr std::array<std::string_view, 24> kElementWise = {
    "Add",        "And",         "BitShift", "BitwiseAnd", "BitwiseOr",
    "BitwiseXor", "Div",         "Equal",    "Greater",    "GreaterOrEqual",
    "Less",       "LessOrEqual", "Max",      "Mean",       "Min",
    "Mod",        "Mul",         "Or",       "PRelu",      "Pow",
    "Sub",        "Sum",         "Where",    "Xor"};

Exprs padded(Exprs shape, size_t rank) {
  shape.insert(shape.begin(), rank - std::min(rank, shape.size()), 1);
  return shape;
}

/// The last `rank` axes. A row is one index of the first of them, under every index of the axes
/// before it.
class Tile {
 public:
  Tile(DataType type, Exprs in, Exprs out, int64_t rank)
      : type_(type), in_(std::move(in)), out_(std::move(out)), rank_(rank) {}
  Tile(const Workload& work, int64_t rank)
      : Tile(work.type, {work.shape.begin(), work.shape.end()},
             {work.arguments.at("to").begin(), work.arguments.at("to").end()}, rank) {}

  const Expr& firstExtent() const { return out_[out_.size() - rank_]; }
  int64_t rows() const { return fixed(product(std::span(out_).first(out_.size() - rank_ + 1))); }
  int64_t rowElements() const { return fixed(product(std::span(out_).last(rank_ - 1))); }

  Inputs inputs(const Expr& rows) const {
    Inputs inputs = inputsFromShapes(type_, in_, out_, rank_);
    inputs.axisSizes.front() = rows;
    return inputs;
  }

  Expr inputBytes(const Expr& rows) const {
    return bytes(in_, in_[in_.size() - rank_] == 1 && firstExtent() != 1 ? 1 : rows);
  }
  Expr outputBytes(const Expr& rows) const { return bytes(out_, rows); }

  Footprint footprint(const Config& config, const Soc& soc) const {
    // A GPU copies through its registers.
    if (soc.kind == Soc::Kind::Gpu)
      return [](int64_t /*rows*/) { return std::vector<CoreBuffer>(); };
    return [*this, buffers = config.number("buffers"),
            baseBytes = config.number("base_bytes")](int64_t rows) -> std::vector<CoreBuffer> {
      // An empty output is not launched, and needs nothing.
      if (this->rows() == 0 || rowElements() == 0) return {};
      const auto scratch = cannScratch(inputs(rows), baseBytes);
      return {{"input", fixed(inputBytes(rows)), buffers},
              {"output", fixed(outputBytes(rows)), buffers},
              {"scratch", scratch ? fixed(scratch->bytes) : INT64_MAX}};
    };
  }

 private:
  static int64_t fixed(const Expr& size) { return size.constant().value_or(INT64_MAX); }

  Expr bytes(const Exprs& shape, const Expr& rows) const {
    Exprs extents(shape.end() - rank_, shape.end());
    extents.front() = rows;
    extents.back() = alignUp(extents.back() * bytesOf(type_), kUbBlockBytes);
    return product(extents);
  }

  DataType type_;
  Exprs in_, out_;
  int64_t rank_;
};

Knob tileRankKnob(int64_t rank) {
  return {"tile_rank", "Axes inside one tile", Origin::Tilescope, 1, rank};
}

int64_t outputBytesOf(const Workload& work) {
  return saturatingProduct(work.arguments.at("to")) * bytesOf(work.type);
}

Result<Axes> axesOf(const Workload& work) {
  const auto& out = work.arguments.at("to");
  AxesBuilder axes;
  for (int64_t axis = std::ssize(out) - 1, stride = 1; axis >= 0; --axis) {
    axes.prepend(out[axis], work.shape[axis] == 1 ? 0 : stride);
    stride = saturatingMul(stride, work.shape[axis]);
  }
  return axes.build();
}

void warnOfOddities(const Inputs& inputs, const Scratch& scratch, const Soc& soc, Plan& plan) {
  if (soc.kind != Soc::Kind::Ascend) return;
  const int runs = countRepeatedRuns(inputs);
  if (!scratch.extraPath && runs > 2 && inputs.inStrides.back() == 0) {
    plan.warnings.emplace_back(
        "with {} repeated runs of axes CANN gives only its default scratch, though two get more",
        runs);
  }
  if (!scratch.extraPath) return;
  if (inputs.outRepeats.back() == 1) {
    plan.warnings.emplace_back(
        "the last axis is 1 on both sides, yet CANN pads it to 32 B and adds extra scratch");
  }
  if (soc.architecture != kArchitecture910B) {
    plan.warnings.emplace_back("CANN uses this extra scratch on architecture 2201 only, not on {}",
                               soc.name);
  }
}

Match matchOf(const NodeView& node, int64_t operand) {
  const NodeView::Port& in = node.inputs[operand];
  const NodeView::Port& out = node.outputs.front();
  Match match{{"broadcast", in.shape, in.type, {{"to", out.shape}}}, operand};
  if (in.dims && out.dims) match.free = {"broadcast", *in.dims, in.type, {{"to", *out.dims}}};
  return match;
}

/// With free sizes, only an axis that is surely 1 counts as repeated.
bool isRepeated(const NodeView::Port& input, const NodeView::Port& output) {
  if (!input.dims || !output.dims || input.dims->size() > output.dims->size()) return false;
  const Exprs in = padded(*input.dims, output.dims->size());
  return !std::ranges::equal(in, *output.dims,
                             [](const Expr& from, const Expr& to) { return from != 1 || to == 1; });
}

class BroadcastTiler final : public Tiler {
 public:
  std::vector<OperatorArgument> arguments() const override {
    return {{"to", "the output shape", true}};
  }

  Workload example() const override {
    return {"broadcast", {128, 1}, DataType::Float32, {{"to", {128, 768}}}};
  }

  Result<std::vector<Match>> match(const NodeView& node) const override {
    const bool isExplicit =
        node.isOnnx
            ? node.type == "Expand"
            : node.type == "BroadcastTo" || node.type == "BroadcastToD" || node.type == "Broadcast";
    std::vector<Match> matches;
    if (isExplicit) matches.push_back(matchOf(node, 0));
    if (!node.isOnnx || std::ranges::count(kElementWise, node.type) == 0) return matches;
    for (int64_t i = 0; i < std::ssize(node.inputs); ++i) {
      if (!isRepeated(node.inputs[i], node.outputs.front())) continue;
      matches.push_back(matchOf(node, i));
      matches.back().isWholeNode = false;
      matches.back().isNeeded = product(*node.inputs[i].dims) != 1;
    }
    return matches;
  }

  Result<Workload> normalise(Workload work) const override {
    auto& out = work.arguments.at("to");
    if (bytesOf(work.type) == 0 || bytesOf(work.type) > 8) {
      return fail(Errc::BadDtype, "Broadcast cannot copy {} values", nameOf(work.type));
    }
    const auto mismatch = fail(Errc::BadShape, "the shape {} cannot be broadcast to {}",
                               join(work.shape, ","), join(out, ","));
    if (work.shape.size() > out.size()) return mismatch;
    if (std::ssize(out) > kMaxRank) return fail(Errc::BadRank, "the rank is {} at most", kMaxRank);
    if (out.empty()) out = {1};
    work.shape.insert(work.shape.begin(), out.size() - work.shape.size(), 1);
    for (size_t axis = 0; axis < out.size(); ++axis) {
      if (out[axis] < 0 || (work.shape[axis] != 1 && work.shape[axis] != out[axis]))
        return mismatch;
    }
    if (saturatingProduct(out) > INT64_MAX / kUbBlockBytes) {
      return fail(Errc::Overflow, "the shape {} has too many elements", join(out, ","));
    }
    return work;
  }

  void declareKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const override {
    declareBaseBytes(knobs);
    const int64_t cores = declareCores(knobs, soc);
    declareBuffers(knobs, soc);
    declareThreads(knobs, soc);
    // A GPU has so many cores that a coarse share would idle a good part of them.
    const int64_t leastRows = soc.kind == Soc::Kind::Ascend ? 0
                              : soc.kind == Soc::Kind::Gpu  ? 16 * cores
                                                            : cores;
    const auto isTooCoarse = [&](const Tile& tile) {
      return !fits(tile.footprint(knobs.resolved(), soc)(1), soc) || tile.rows() < leastRows;
    };
    int64_t rank = std::ssize(work.shape);
    while (rank > 1 && isTooCoarse(Tile(work, rank))) --rank;
    const Tile tile(work, knobs.number(tileRankKnob(std::ssize(work.shape)), rank));
    declareRowsPerTile(knobs, soc, tile.rows(), tile.footprint(knobs.resolved(), soc));
    declareStreaming(knobs, soc, outputBytesOf(work));
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    const auto& out = work.arguments.at("to");
    const int64_t rank = config.number("tile_rank");
    const Tile tile(work, rank);
    const Inputs inputs = tile.inputs(config.number("rows_per_tile"));
    const Scratch scratch = TS_TRY(cannScratch(inputs, config.number("base_bytes")));
    const int64_t scratchBytes = scratch.bytes.constantTerm();
    const int64_t rows = outputBytesOf(work) == 0 ? 0 : tile.rows();
    if (rows > 0 && soc.kind != Soc::Kind::Gpu && scratch.extraPath &&
        scratchBytes > soc.usableUbBytes()) {
      return fail(Errc::UbOverflow,
                  "CANN's extra scratch has no cap, and its {} B exceed the {} B of UB",
                  scratchBytes, soc.usableUbBytes());
    }

    Plan plan;
    plan.fields = {{"tmp_bytes", scratchBytes, scratch.reason, Origin::Cann},
                   {"rows",
                    tile.rows(),
                    {"{}: the tile's first axis and those before it",
                     productText(Extents(out).first(out.size() - rank + 1))}},
                   {"row_elements",
                    tile.rowElements(),
                    {"{}: the tile's other axes", productText(Extents(out).last(rank - 1))}}};
    Record record{.rowElements = tile.rowElements(), .elementBytes = bytesOf(work.type)};
    record.tiles = TS_TRY(planRows(rows, soc, config, tile.footprint(config, soc), plan));
    record.axes = TS_TRY(axesOf(work));
    record.streaming = streamingOf(config, outputBytesOf(work));
    if (rows > 0 && !plan.buffers.empty()) {
      record.inputTileBytes = plan.buffers[0].bytes;
      record.outputTileBytes = plan.buffers[1].bytes;
    }
    const int64_t tileBytes = record.tiles.rowsPerTile * record.rowElements * record.elementBytes;
    warnOfCopies(rank == 1 ? tileBytes : out.back() * record.elementBytes, tileBytes, soc, plan);
    warnOfOddities(inputs, scratch, soc, plan);

    plan.launch.tensors = {{"x", work.type, saturatingProduct(work.shape)},
                           {"y", work.type, saturatingProduct(out), TensorSpec::Role::Output}};
    plan.appendTiling(record);
    plan.nameMembers({{"row_elements"},
                      {"element_bytes"},
                      {"input_tile_bytes"},
                      {"output_tile_bytes"},
                      {"streaming"}});
    plan.nameMembers(AxesBuilder::fieldsOf("input"));
    if (rows > 0)
      plan.launch.steps = {
          {.entry = "broadcast_block", .blocks = plan.blockDim, .threads = threadsOf(config)}};
    return plan;
  }

  std::vector<Drawing> draw(const Workload& work, const Soc& /*soc*/,
                            const Config& config) const override {
    const Tile tile(work, config.number("tile_rank"));
    return {drawTiles("The output in tiles", tilesOf(tile.rows(), config), tile.rowElements(),
                      tile.rowElements())};
  }

  /// The tile holds its axes whole, as CANN's formula has it.
  Result<SymbolicPlan> planSymbolically(const FreeWorkload& work, KnobSet& knobs) const override {
    if (!work.arguments.contains("to"))
      return fail(Errc::BadWorkload, "broadcast needs {}", RequestField{"to"});
    const Exprs out = padded(work.arguments.at("to"), 1);
    const Exprs in = padded(work.shape, out.size());
    const auto canGrow = [](const Expr& from, const Expr& to) {
      return from == 1 || from == to || !from.isConstant() || !to.isConstant();
    };
    if (!std::ranges::equal(in, out, canGrow)) {
      return fail(Errc::BadShape, "{}: the first shape cannot be broadcast to the second",
                  work.text());
    }
    const int64_t baseBytes = declareBaseBytes(knobs);
    const int64_t buffers = declareBuffers(knobs, {});
    const Tile tile(work.type, in, out,
                    knobs.number(tileRankKnob(std::ssize(out)), std::ssize(out)));
    const Expr& rows = tile.firstExtent();
    const Scratch scratch = TS_TRY(cannScratch(tile.inputs(rows), baseBytes));
    const Message whole = "the whole tile, its last axis padded to 32 B";
    return SymbolicPlan{{{"tmp_bytes", scratch.bytes, scratch.reason, Origin::Cann},
                         {"input_bytes", tile.inputBytes(rows), whole},
                         {"output_bytes", tile.outputBytes(rows), whole}},
                        buffers * (tile.inputBytes(rows) + tile.outputBytes(rows)) + scratch.bytes};
  }

  std::optional<Baseline> baseline(const Workload& work, const Soc& /*soc*/,
                                   const Plan& plan) const override {
    const auto& out = work.arguments.at("to");
    return baselineOf(
        plan, "aclnnExpand",
        {tensorArgument(plan, 0, work.shape), integersArgument(out), tensorArgument(plan, 1, out)});
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& /*soc*/) const override {
    return answerRequest(request);
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<BroadcastTiler>(); }

}  // namespace tilescope::broadcast
