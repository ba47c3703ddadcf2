#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "kernels/common/launch.h"
#include "kernels/split/formulas.h"
#include "kernels/split/record.h"

namespace tilescope::split {
namespace {

constexpr int64_t kUnalignedScratchBytes = 1024;

Inputs inputsOf(const Workload& work) {
  return {work.type, work.shape, work.arguments.at("axis").front(), work.arguments.at("sizes")};
}

int64_t rowsOf(const Inputs& inputs) {
  return saturatingProduct(std::span(inputs.shape).first(inputs.axis));
}

Result<Grouping> groupByMode(const Inputs& inputs, const Config& config) {
  Grouping grouping = TS_TRY(groupOutputs(inputs, config));
  const int64_t outputs = std::ssize(inputs.sizes);
  if (config.choice("mode") == "whole") {
    grouping.groups = {{0, outputs, kDefault, inputs.shape[inputs.axis] * grouping.innerElements}};
  } else if (config.choice("mode") == "per_output") {
    grouping.groups.clear();
    for (int64_t i = 0; i < outputs; ++i) grouping.groups.push_back({i, i + 1, kNone, -1});
  }
  return grouping;
}

/// The groups take turns in UB, so the one that needs most sets the size.
Footprint footprintOf(const Inputs& inputs, const Grouping& grouping, int64_t buffers) {
  const int64_t elementBytes = bytesOf(inputs.type);
  std::vector<std::vector<UbBuffer>> perRow;
  for (const Group& group : grouping.groups) {
    if (group.type == kNone) continue;
    int64_t outBytes = 0;
    for (int64_t i = group.start; i < group.end; ++i) {
      outBytes += paddedBytes(inputs.sizes[i] * grouping.innerElements, elementBytes);
    }
    const bool allAligned = outBytes == group.width * elementBytes;
    perRow.push_back({{"input", paddedBytes(group.width, elementBytes), buffers},
                      {"output", outBytes, buffers},
                      {"scratch", allAligned ? 0 : kUnalignedScratchBytes}});
  }
  return [perRow = std::move(perRow)](int64_t rows) {
    std::vector<UbBuffer> largest;
    for (std::vector<UbBuffer> tile : perRow) {
      tile[0].bytes = saturatingMul(tile[0].bytes, rows);
      tile[1].bytes = saturatingMul(tile[1].bytes, rows);
      if (totalBytes(tile) > totalBytes(largest)) largest = std::move(tile);
    }
    return largest;
  };
}

Result<Json> answerRequest(const Json& request) {
  const Json& in = request.at("inputs");
  const Inputs inputs{requestType(in.at("dtype")), integersOf(in.at("shape")),
                      integerOf(in.at("axis")), integersOf(in.at("sizes"))};
  const Config config = TS_TRY(requestConfig(
      request, [&](KnobSet& knobs) { declareGroupKnobs(std::ssize(inputs.sizes), knobs); }));
  const Grouping grouping = TS_TRY(groupOutputs(inputs, config));
  Json groups = Json::array();
  for (const Group& group : grouping.groups) {
    groups.push_back({group.start, group.end, groupTypeName(group.type), group.width});
  }
  return Json{{"max_outputs_per_group", grouping.maxOutputsPerGroup},
              {"default_limit", grouping.defaultLimit},
              {"aligned_limit", grouping.defaultLimit},
              {"small_tail_limit", grouping.smallTailLimit},
              {"groups", groups}};
}

class SplitTiler final : public Tiler {
 public:
  std::vector<OperatorArgument> arguments() const override {
    return {{"axis", "the axis to split along; 0 by default"},
            {"sizes", "each output's extent along the axis", true}};
  }

  std::optional<Result<Workload>> match(const NodeView& node) const override {
    const bool isGeVariant =
        node.type == "SplitD" || node.type == "SplitV" || node.type == "SplitVD";
    if (node.type != "Split" && (node.isOnnx || !isGeVariant)) return std::nullopt;
    // GE's Split takes the axis first. Dumps rarely hold its value, but the shapes tell.
    const bool axisComesFirst = !node.isOnnx && node.type == "Split";
    const NodeView::Port& input = axisComesFirst ? node.inputs.back() : node.inputs.front();
    int64_t axis = 0;
    for (const NodeView::Port& output : node.outputs) {
      if (output.shape.size() != input.shape.size() || input.shape.empty()) {
        return fail("not_tunable", "the input and outputs of this {} differ in rank", node.type);
      }
      const auto differing = std::ranges::mismatch(input.shape, output.shape).in1;
      if (differing != input.shape.end()) axis = differing - input.shape.begin();
    }
    Workload work{"split", input.shape, input.type, {{"axis", {axis}}}};
    for (const NodeView::Port& output : node.outputs) {
      work.arguments["sizes"].push_back(output.shape[axis]);
    }
    return work;
  }

  Result<Workload> normalise(Workload work) const override {
    auto& axis = work.arguments.try_emplace("axis", 1, 0).first->second;
    if (axis.size() != 1) return fail("bad_axis", "--axis is one number");
    axis[0] = TS_TRY(normaliseAxis(axis[0], std::ssize(work.shape)));
    if (std::ranges::any_of(work.arguments.at("sizes"), [](int64_t size) { return size < 0; })) {
      return fail("bad_workload", "--sizes cannot be negative");
    }
    TS_TRY(checkInputs(inputsOf(work)));
    return work;
  }

  void declareKnobs(const Workload& work, const Soc& soc, KnobSet& knobs) const override {
    const Inputs inputs = inputsOf(work);
    Knob mode{.name = "mode",
              .help = "Load groups of outputs, each output, or the whole input",
              .choices = {"grouped", "per_output"}};
    if (std::ssize(inputs.sizes) <= kMaxOutputsPerGroup) mode.choices.emplace_back("whole");
    knobs.choice(mode, "grouped");
    declareGroupKnobs(std::ssize(inputs.sizes), knobs);
    const int64_t cores = declareCores(knobs, soc);
    const int64_t buffers = declareBuffers(knobs);
    const auto grouping = groupByMode(inputs, knobs.resolved());
    declareRowsPerTile(knobs, soc, CoreShare::of(rowsOf(inputs), cores).length,
                       footprintOf(inputs, grouping.value_or(Grouping{}), buffers));
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    const Inputs inputs = inputsOf(work);
    const int64_t elements = saturatingProduct(inputs.shape);
    if (elements == 0) return fail("empty_tensor", "the input is empty");
    const Grouping grouping = TS_TRY(groupByMode(inputs, config));
    const int64_t rows = rowsOf(inputs);
    const int64_t elementBytes = bytesOf(work.type);

    Plan plan;
    plan.fields = {
        {"default_limit",
         grouping.defaultLimit,
         {"{} B / {} B per element", config.number("group_bytes"), elementBytes},
         Origin::Cann},
        {"small_tail_limit", grouping.smallTailLimit, "small_tail_group_width", Origin::Cann},
        {"groups", std::ssize(grouping.groups),
         "by the rules of CANN's Concat; its Split has none"},
        {"rows", rows, "the axes before the split one, flattened"}};
    const Footprint footprint = footprintOf(inputs, grouping, config.number("buffers"));
    const RowTiles tiles = TS_TRY(planRows(rows, soc, config, footprint, plan));

    Launch& launch = plan.launch;
    launch.tensors = {{"x", work.type, elements}};
    launch.appendTiling(Record{tiles, elements / rows * elementBytes, std::ssize(inputs.sizes)});
    int64_t offsetBytes = 0;
    for (const Group& group : grouping.groups) {
      for (int64_t i = group.start; i < group.end; ++i) {
        const int64_t width = inputs.sizes[i] * grouping.innerElements;
        launch.tensors.push_back({"y" + std::to_string(i), work.type, rows * width, true});
        launch.appendTiling(Column{offsetBytes, width * elementBytes, group.end});
        offsetBytes += width * elementBytes;
      }
    }
    launch.steps = {{"split_block", plan.blockDim}};
    return plan;
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& /*soc*/) const override {
    if (request.at("op") != "split") return std::nullopt;
    return answerRequest(request);
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<SplitTiler>(); }

}  // namespace tilescope::split
