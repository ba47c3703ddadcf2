#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/arithmetic.h"
#include "base/sorted.h"
#include "kernels/common/launch.h"
#include "kernels/mean/formulas.h"
#include "kernels/mean/record.h"

namespace tilescope::mean {
namespace {

/// The workload as CANN's Mean sees it: the reduced axes moved last and flattened.
struct Matrix {
  int64_t rows = 1;
  int64_t columns = 1;
  bool needsTranspose = false;
};

Matrix matrixOf(const Workload& work) {
  const auto& axes = work.arguments.at("axes");
  Matrix matrix;
  for (int64_t axis = 0; axis < std::ssize(work.shape); ++axis) {
    const bool reduced = std::ranges::binary_search(axes, axis);
    matrix.needsTranspose |= !reduced && work.shape[axis] > 1 && matrix.columns > 1;
    (reduced ? matrix.columns : matrix.rows) *= work.shape[axis];
  }
  return matrix;
}

ElementSizes sizesOf(const Workload& work, const std::string& accumulator) {
  return {bytesOf(work.type), accumulator == "float16" ? 2 : 4};
}

Footprint footprintOf(int64_t columns, ElementSizes sizes, int64_t buffers, const Soc& soc) {
  return [=](int64_t rows) -> std::vector<UbBuffer> {
    int64_t safeBytes = INT64_MAX;
    if (const auto scratch = cannScratch(columns, sizes)) {
      const int64_t written = bytesWritten(*scratch, sizes, rows, soc.architecture);
      safeBytes = std::max(scratch->bytes, alignUp(written, kUbBlockBytes));
    }
    return {{"input", saturatingMul(rows, paddedBytes(columns, sizes.source)), buffers},
            {"output", paddedBytes(rows, sizes.source), buffers},
            {"scratch", safeBytes}};
  };
}

std::vector<int64_t> axesFrom(int64_t first, size_t rank) {
  std::vector<int64_t> axes(std::max<int64_t>(0, static_cast<int64_t>(rank) - first));
  std::iota(axes.begin(), axes.end(), first);
  return axes;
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

  std::optional<Result<Workload>> match(const NodeView& node) const override {
    const NodeView::Port& input = node.inputs.front();
    std::optional<std::vector<int64_t>> axes;
    if (node.type == "GlobalAveragePool") {
      axes = axesFrom(2, input.shape.size());
    } else if (node.type == "ReduceMean" || node.type == "ReduceMeanD") {
      axes = node.attributeOrInput("axes", 1);
      if (!axes && node.inputs.size() > 1 && node.inputs[1].type != DataType::Undefined) {
        return fail("not_tunable", "the file does not hold the axes of this {}", node.type);
      }
      const bool untouched = node.outputs.front().shape == input.shape;
      if (!axes || axes->empty()) axes = axesFrom(0, untouched ? 0 : input.shape.size());
    } else {
      return std::nullopt;
    }
    return Workload{"mean", input.shape, input.type, {{"axes", *axes}}};
  }

  Result<Workload> normalise(Workload work) const override {
    if (!isFloating(work.type) || work.type == DataType::Float64) {
      return fail("bad_dtype", "Mean takes float16, bfloat16 or float32, not {}",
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
    if (work.type == DataType::Float16) accumulator.choices.emplace_back("float16");
    const ElementSizes sizes = sizesOf(work, knobs.choice(accumulator, "float32"));
    const int64_t cores = declareCores(knobs, soc);
    const int64_t buffers = declareBuffers(knobs);

    // Powers of two, so that the sums of the chunks are nodes of the whole row's tree.
    Knob columns{.name = "cols_per_tile", .help = "Elements of a row held in UB at once"};
    std::string widestThatFits;
    for (int64_t width = kRepeatBytes / sizes.accumulator;; width *= 2) {
      width = std::min(width, matrix.columns);
      columns.choices.push_back(std::to_string(width));
      if (widestThatFits.empty() || fits(footprintOf(width, sizes, buffers, soc)(1), soc)) {
        widestThatFits = columns.choices.back();
      }
      if (width == matrix.columns) break;
    }
    const int64_t width = std::stoll(knobs.choice(columns, widestThatFits));
    declareRowsPerTile(knobs, soc, CoreShare::of(matrix.rows, cores).length,
                       footprintOf(width, sizes, buffers, soc));
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    const Matrix matrix = matrixOf(work);
    const ElementSizes sizes = sizesOf(work, config.choice("acc_type"));
    const int64_t width = config.number("cols_per_tile");
    TS_TRY(cannScratch(matrix.columns, sizes));
    const Scratch scratch = TS_TRY(cannScratch(width, sizes));
    if (matrix.rows == 0) return fail("empty_tensor", "there are no rows to average");

    Plan plan;
    plan.fields = {
        {"rows", matrix.rows, "the kept axes, flattened"},
        {"n", matrix.columns, "the reduced axes, flattened"},
        {"repeats",
         scratch.repeats,
         {"ceil({} / {} per repeat)", width, scratch.perRepeat},
         Origin::Cann},
        {"inner", scratch.paddedRow, {"{} elements, padded to 32 B", width}, Origin::Cann},
        {"tmp_bytes",
         scratch.bytes,
         {"align({} repeats, 32) + {} B for the cast", scratch.repeats, scratch.castBytes},
         Origin::Cann}};
    const Footprint footprint = footprintOf(width, sizes, config.number("buffers"), soc);
    const RowTiles tiles = TS_TRY(planRows(matrix.rows, soc, config, footprint, plan));
    const int64_t written = bytesWritten(scratch, sizes, tiles.rowsPerTile, soc.architecture);
    if (written > scratch.bytes) {
      plan.warnings.emplace_back(
          "CANN asks for {} B of scratch, but its kernel writes {} B; this Plan allocates enough",
          scratch.bytes, written);
    }
    if (matrix.needsTranspose) {
      plan.warnings.emplace_back("the reduced axes are not last; moving them there is not timed");
    }

    const SourceType sourceType = work.type == DataType::Float32   ? SourceType::Float32
                                  : work.type == DataType::Float16 ? SourceType::Float16
                                                                   : SourceType::BFloat16;
    const Record record{tiles, matrix.columns, width, sourceType, sizes.accumulator == 2 ? 1 : 0};
    plan.launch.tensors = {{"x", work.type, matrix.rows * matrix.columns},
                           {"y", work.type, matrix.rows, true}};
    plan.launch.appendTiling(record);
    plan.launch.steps = {{"mean_block", plan.blockDim, record.hostScratchBytes()}};
    return plan;
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& /*soc*/) const override {
    if (request.at("op") != "mean") return std::nullopt;
    return answerRequest(request);
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<MeanTiler>(); }

}  // namespace tilescope::mean
