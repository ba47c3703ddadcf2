#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "base/text.h"
#include "kernels/broadcast/formulas.h"
#include "kernels/broadcast/record.h"
#include "kernels/common/launch.h"

namespace tilescope::broadcast {
namespace {

using Extents = std::span<const int64_t>;

/// A row is one index of the tile's first axis, under every index of the axes before it.
class Tile {
 public:
  Tile(const Workload& work, int64_t rank)
      : type_(work.type), in_(work.shape), out_(work.arguments.at("to")), rank_(rank) {}

  int64_t rows() const { return saturatingProduct(Extents(out_).first(out_.size() - rank_ + 1)); }
  int64_t rowElements() const { return saturatingProduct(Extents(out_).last(rank_ - 1)); }

  Result<Scratch> scratch(int64_t rows, int64_t baseBytes) const {
    Inputs inputs =
        inputsFromShapes(type_, {in_.begin(), in_.end()}, {out_.begin(), out_.end()}, rank_);
    inputs.axisSizes.front() = rows;
    return cannScratch(inputs, baseBytes);
  }

  Footprint footprint(int64_t buffers, int64_t baseBytes) const {
    return [=, *this](int64_t rows) -> std::vector<UbBuffer> {
      const auto temporary = scratch(rows, baseBytes);
      const bool repeatsRows = in_[in_.size() - rank_] == 1 && out_[out_.size() - rank_] != 1;
      return {{"input", bytes(in_, repeatsRows ? 1 : rows), buffers},
              {"output", bytes(out_, rows), buffers},
              {"scratch", temporary ? temporary->bytes.constantTerm() : INT64_MAX}};
    };
  }

 private:
  int64_t bytes(Extents shape, int64_t rows) const {
    std::vector<int64_t> extents(shape.end() - rank_, shape.end());
    extents.front() = rows;
    extents.back() = paddedBytes(extents.back(), bytesOf(type_));
    return saturatingProduct(extents);
  }

  DataType type_;
  std::vector<int64_t> in_, out_;
  int64_t rank_;
};

Record recordOf(const Workload& work, const Tile& tile, const RowTiles& tiles) {
  const auto& out = work.arguments.at("to");
  Record record{tiles, tile.rowElements(), bytesOf(work.type), 0, {1}, {1}};
  for (size_t axis = 0; axis < out.size(); ++axis) {
    if (out[axis] == 1) continue;
    const int64_t advances = work.shape[axis] == 1 ? 0 : 1;
    if (record.rank == 0 || record.inputStrides[record.rank - 1] != advances) {
      record.extents[record.rank] = 1;
      record.inputStrides[record.rank++] = advances;
    }
    record.extents[record.rank - 1] *= out[axis];
  }
  record.rank = std::max<int64_t>(record.rank, 1);
  for (int64_t axis = record.rank - 1, stride = 1; axis >= 0; --axis) {
    if (record.inputStrides[axis] == 0) continue;
    record.inputStrides[axis] = stride;
    stride *= record.extents[axis];
  }
  return record;
}

Result<Expr> exprOf(const Json& json) {
  if (json.is_string()) return parseExpr(json.get<std::string>(), 0);
  return Expr(integerOf(json));
}

Result<Exprs> exprsOf(const Json& list) {
  Exprs exprs;
  for (const Json& item : list.get_ref<const Json::array_t&>()) {
    exprs.push_back(TS_TRY(exprOf(item)));
  }
  return exprs;
}

Result<Json> answerEquality(const Json& request) {
  const Expr lhs = TS_TRY(exprOf(request.at("inputs").at("lhs")));
  const Expr rhs = TS_TRY(exprOf(request.at("inputs").at("rhs")));
  const char* unequal = lhs.isConstant() && rhs.isConstant() ? "false" : "unknown";
  return Json{{"equal", lhs == rhs ? "true" : unequal}};
}

Result<int64_t> evaluate(const Expr& expr, const Json& binding) {
  const auto value =
      expr.substitute([&](const std::string& name) { return Expr(integerOf(binding.at(name))); })
          .constant();
  if (!value) return fail("overflow", "the scratch size overflows 64 bits");
  return *value;
}

Result<Json> answerRequest(const Json& request) {
  const Config config = TS_TRY(requestConfig(request, declareBaseBytes));
  const Json& in = request.at("inputs");
  Inputs inputs{requestType(in.at("dtype"))};
  inputs.inRepeats = TS_TRY(exprsOf(in.at("in_repeats")));
  inputs.outRepeats = TS_TRY(exprsOf(in.at("out_repeats")));
  inputs.axisSizes = TS_TRY(exprsOf(in.at("axis_sizes")));
  inputs.inStrides = TS_TRY(exprsOf(in.at("in_strides")));
  inputs.outStrides = TS_TRY(exprsOf(in.at("out_strides")));
  const Scratch scratch = TS_TRY(cannScratch(inputs, config.number("base_bytes")));

  Json result = {{"path", scratch.extraPath ? "extra" : "default"}};
  if (!request.contains("bindings")) {
    const auto bytes = scratch.bytes.constant();
    result["tmp_bytes"] = bytes ? Json(*bytes) : Json(scratch.bytes.text());
    return result;
  }
  Json& sizes = result["tmp_bytes_by_binding"] = Json::array();
  for (const Json& binding : request["bindings"]) {
    sizes.push_back(TS_TRY(evaluate(scratch.bytes, binding)));
  }
  return result;
}

class BroadcastTiler final : public Tiler {
 public:
  std::vector<OperatorArgument> arguments() const override {
    return {{"to", "the output shape", true}};
  }

  std::optional<Result<Workload>> match(const NodeView& node) const override {
    const bool matches = node.isOnnx ? node.type == "Expand"
                                     : node.type == "BroadcastTo" || node.type == "BroadcastToD" ||
                                           node.type == "Broadcast";
    if (!matches) return std::nullopt;
    const NodeView::Port& input = node.inputs.front();
    return Workload{"broadcast", input.shape, input.type, {{"to", node.outputs.front().shape}}};
  }

  Result<Workload> normalise(Workload work) const override {
    auto& out = work.arguments.at("to");
    if (bytesOf(work.type) == 0 || bytesOf(work.type) > 8) {
      return fail("bad_dtype", "Broadcast cannot copy {} values", nameOf(work.type));
    }
    const auto mismatch = fail("bad_shape", "the shape {} cannot be broadcast to {}",
                               join(work.shape, ","), join(out, ","));
    if (work.shape.size() > out.size()) return mismatch;
    if (std::ssize(out) > kMaxRank) return fail("bad_rank", "the rank is {} at most", kMaxRank);
    if (out.empty()) out = {1};
    work.shape.insert(work.shape.begin(), out.size() - work.shape.size(), 1);
    for (size_t axis = 0; axis < out.size(); ++axis) {
      if (out[axis] < 0 || (work.shape[axis] != 1 && work.shape[axis] != out[axis]))
        return mismatch;
    }
    if (saturatingProduct(out) > INT64_MAX / kUbBlockBytes) {
      return fail("overflow", "the shape {} has too many elements", join(out, ","));
    }
    return work;
  }

  void declareKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const override {
    const int64_t baseBytes = declareBaseBytes(knobs);
    const int64_t cores = declareCores(knobs, soc);
    const int64_t buffers = declareBuffers(knobs);
    int64_t rank = std::ssize(work.shape);
    const Knob tileRank{"tile_rank", "Axes inside one tile", Origin::Tilescope, 1, rank};
    while (rank > 1 && !fits(Tile(work, rank).footprint(buffers, baseBytes)(1), soc)) --rank;
    const Tile tile(work, knobs.number(tileRank, rank));
    declareRowsPerTile(knobs, soc, CoreShare::of(tile.rows(), cores).length,
                       tile.footprint(buffers, baseBytes));
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    const int64_t outElements = saturatingProduct(work.arguments.at("to"));
    if (outElements == 0) return fail("empty_tensor", "the output is empty");
    const Tile tile(work, config.number("tile_rank"));
    const int64_t baseBytes = config.number("base_bytes");
    const Scratch scratch = TS_TRY(tile.scratch(config.number("rows_per_tile"), baseBytes));

    Plan plan;
    plan.fields = {{"tmp_bytes", scratch.bytes.constantTerm(), scratch.reason, Origin::Cann},
                   {"rows", tile.rows(), "the tile's first axis and the axes before it"},
                   {"row_elements", tile.rowElements(), "the tile's other axes"}};
    const Footprint footprint = tile.footprint(config.number("buffers"), baseBytes);
    const RowTiles tiles = TS_TRY(planRows(tile.rows(), soc, config, footprint, plan));
    plan.launch.tensors = {{"x", work.type, saturatingProduct(work.shape)},
                           {"y", work.type, outElements, true}};
    plan.launch.appendTiling(recordOf(work, tile, tiles));
    plan.launch.steps = {{"broadcast_block", plan.blockDim}};
    return plan;
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& /*soc*/) const override {
    if (request.at("op") == "sym_eq") return answerEquality(request);
    if (request.at("op") == "broadcast") return answerRequest(request);
    return std::nullopt;
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<BroadcastTiler>(); }

}  // namespace tilescope::broadcast
