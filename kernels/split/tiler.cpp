#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "base/arithmetic.h"
#include "kernels/common/baseline.h"
#include "kernels/common/launch.h"
#include "kernels/common/tile_drawing.h"
#include "kernels/split/formulas.h"
#include "kernels/split/group_drawing.h"
#include "kernels/split/record.h"

namespace tilescope::split {
namespace {

constexpr int64_t kUnalignedScratchBytes = 1024;
// An NPU cannot copy directly, so our kernel takes ungrouped outputs through this much UB.
constexpr int64_t kStagingBytes = 32 << 10;
// The CPU goes down each output's columns in turn, so the whole rows should stay near it.
constexpr int64_t kHostTileBytes = 32 << 10;
constexpr int64_t kHostLeastRows = 16;

Inputs inputsOf(const Workload& work) {
  return {work.type, work.shape, work.arguments.at("axis").front(), work.arguments.at("sizes")};
}

int64_t rowsOf(const Inputs& inputs) {
  if (saturatingProduct(inputs.shape) == 0) return 0;
  return saturatingProduct(std::span(inputs.shape).first(inputs.axis));
}

int64_t rowBytesOf(const Inputs& inputs) {
  return saturatingProduct(std::span(inputs.shape).subspan(inputs.axis)) * bytesOf(inputs.type);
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

/// What the groups need of UB. They take turns in it, so the one that needs most sets the size.
class GroupBuffers {
 public:
  GroupBuffers(const Inputs& inputs, const Grouping& grouping, const Soc& soc) {
    // A GPU copies through its registers.
    if (soc.kind == Soc::Kind::Gpu) return;
    const int64_t elementBytes = bytesOf(inputs.type);
    for (const Group& group : grouping.groups) {
      if (group.type == kNone) {
        stagingBytes_ = soc.runsAscendC ? kStagingBytes : 0;
        continue;
      }
      int64_t outBytes = 0;
      for (int64_t i = group.start; i < group.end; ++i) {
        outBytes += paddedBytes(inputs.sizes[i] * grouping.innerElements, elementBytes);
      }
      const bool allAligned = outBytes == group.width * elementBytes;
      perRow_.push_back({paddedBytes(group.width, elementBytes), outBytes,
                         allAligned ? 0 : kUnalignedScratchBytes});
    }
  }

  Footprint footprint(int64_t buffers) const {
    return [*this, buffers](int64_t rows) -> std::vector<CoreBuffer> {
      const auto total = [&](const Need& need) {
        return saturatingAdd(saturatingMul(buffers * rows, need.input + need.output), need.scratch);
      };
      const auto largest = std::ranges::max_element(perRow_, {}, total);
      if (largest == perRow_.end() || total(*largest) < buffers * stagingBytes_) {
        if (stagingBytes_ == 0) return {};
        return {{"staging", stagingBytes_, buffers}};
      }
      return {{"input", saturatingMul(rows, largest->input), buffers},
              {"output", saturatingMul(rows, largest->output), buffers},
              {"scratch", largest->scratch}};
    };
  }

  /// The size of the one buffer that our Ascend C kernel copies through.
  int64_t tileBytes(int64_t rows) const {
    int64_t bytes = stagingBytes_;
    for (const Need& need : perRow_) bytes = std::max(bytes, rows * need.output);
    return bytes;
  }

 private:
  struct Need {
    int64_t input, output, scratch;
  };

  std::vector<Need> perRow_;
  int64_t stagingBytes_ = 0;
};

void warnOfOddities(const Inputs& inputs, const Grouping& grouping, const Config& config,
                    const Soc& soc, Plan& plan) {
  constexpr int64_t kOtherSplitArchitecture = 5102;
  if (soc.kind != Soc::Kind::Ascend) return;
  if (soc.architecture != kArchitecture950 && soc.architecture != kOtherSplitArchitecture) {
    plan.warnings.emplace_back(
        "CANN generates this Split for architectures 3510 and 5102, not for {}", soc.name);
  }
  if (config.choice("mode") == "whole" && rowsOf(inputs) == 1) {
    plan.warnings.emplace_back("CANN does not offer mode=whole for a single row");
  }
  if (config.choice("mode") != "grouped") return;
  const auto isOverfull = [&](const Group& group) {
    return group.members() > grouping.maxOutputsPerGroup ||
           (group.type == kSmallTail && group.width > grouping.smallTailLimit);
  };
  if (const auto group = std::ranges::find_if(grouping.groups, isOverfull);
      group != grouping.groups.end()) {
    plan.warnings.emplace_back(
        "outputs {} to {} share a group that is over its limit, because neighbouring groups "
        "merge, as in CANN's Concat",
        group->start, group->end - 1);
  }
}

/// Warns of the narrowest output that is not aligned, and of the smallest copy out.
void warnOfOutputCopies(const Inputs& inputs, const Grouping& grouping, int64_t rowsPerTile,
                        const Soc& soc, Plan& plan) {
  int64_t narrowest = INT64_MAX;
  int64_t unaligned = 0;
  for (const int64_t size : inputs.sizes) {
    const int64_t bytes = size * grouping.innerElements * bytesOf(inputs.type);
    if (bytes > 0) narrowest = std::min(narrowest, bytes);
    if (bytes % kUbBlockBytes != 0 && (unaligned == 0 || bytes < unaligned)) unaligned = bytes;
  }
  warnOfCopies(unaligned, saturatingMul(narrowest, rowsPerTile), soc, plan);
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

  Workload example() const override {
    return {"split", {256, 1024}, DataType::Float32, {{"axis", {1}}, {"sizes", {256, 764, 4}}}};
  }

  Result<std::vector<Match>> match(const NodeView& node) const override {
    const bool isGeVariant =
        node.type == "SplitD" || node.type == "SplitV" || node.type == "SplitVD";
    if (node.type != "Split" && (node.isOnnx || !isGeVariant)) return {};
    // GE's Split takes the axis first. Dumps rarely hold its value, but the shapes tell.
    const bool axisComesFirst = !node.isOnnx && node.type == "Split";
    const int64_t operand = axisComesFirst ? std::ssize(node.inputs) - 1 : 0;
    const NodeView::Port& input = node.inputs[operand];
    if (node.hasFreeSizes) return std::vector<Match>{{{"split"}, operand}};
    int64_t axis = 0;
    for (const NodeView::Port& output : node.outputs) {
      if (output.shape.size() != input.shape.size() || input.shape.empty()) {
        return fail(Errc::NotTunable, "the input and outputs of this {} differ in rank", node.type);
      }
      const auto differing = std::ranges::mismatch(input.shape, output.shape).in1;
      if (differing != input.shape.end()) axis = differing - input.shape.begin();
    }
    Workload work{"split", input.shape, input.type, {{"axis", {axis}}}};
    for (const NodeView::Port& output : node.outputs) {
      work.arguments["sizes"].push_back(output.shape[axis]);
    }
    return std::vector<Match>{{work, operand}};
  }

  Result<Workload> normalise(Workload work) const override {
    auto& axis = work.arguments.try_emplace("axis", 1, 0).first->second;
    if (axis.size() != 1) return fail(Errc::BadAxis, "{} is one number", RequestField{"axis"});
    axis[0] = TS_TRY(normaliseAxis(axis[0], std::ssize(work.shape)));
    if (std::ranges::any_of(work.arguments.at("sizes"), [](int64_t size) { return size < 0; })) {
      return fail(Errc::BadWorkload, "{} cannot be negative", RequestField{"sizes"});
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
    declareCores(knobs, soc);
    const int64_t buffers = declareBuffers(knobs, soc);
    const int64_t rows = rowsOf(inputs);
    const int64_t rowBytes = rowBytesOf(inputs);
    declareCoresPerRow(knobs, soc, rows, rowBytes);
    const Grouping grouping = groupByMode(inputs, knobs.resolved()).value_or(Grouping{});
    const auto hostRows = static_cast<int64_t>(std::bit_floor<uint64_t>(
        std::max(kHostLeastRows, kHostTileBytes / std::max<int64_t>(rowBytes, 1))));
    declareRowsPerTile(knobs, soc, rows, GroupBuffers(inputs, grouping, soc).footprint(buffers),
                       soc.kind == Soc::Kind::Host ? hostRows : kMaxRowsPerTile);
    declareStreaming(knobs, soc, rows * rowBytes);
    declareThreads(knobs, soc);
  }

  Result<Plan> plan(const Workload& work, const Soc& soc, const Config& config) const override {
    const Inputs inputs = inputsOf(work);
    const Grouping grouping = TS_TRY(groupByMode(inputs, config));
    const int64_t rows = rowsOf(inputs);
    const int64_t elementBytes = bytesOf(work.type);
    const int64_t outputs = std::ssize(inputs.sizes);

    Plan plan;
    plan.fields = {
        {"default_limit",
         grouping.defaultLimit,
         {"{} B / {} B per element", config.number("group_bytes"), elementBytes},
         Origin::Cann},
        {"small_tail_limit",
         grouping.smallTailLimit,
         {"small_tail_group_width: {} elements of any size", grouping.smallTailLimit},
         Origin::Cann},
        {"groups", std::ssize(grouping.groups),
         config.choice("mode") == "grouped"
             ? Message("{} outputs, by the rules of CANN's Concat; its Split forms no groups",
                       outputs)
             : Message("{} outputs, with mode={}", outputs, config.choice("mode"))},
        {"rows",
         rows,
         {"{}: the axes before the split one",
          productText(std::span(inputs.shape).first(inputs.axis))}}};
    const GroupBuffers buffers(inputs, grouping, soc);
    const RowTiles tiles =
        TS_TRY(planRows(rows, soc, config, buffers.footprint(config.number("buffers")), plan));
    warnOfOutputCopies(inputs, grouping, tiles.rowsPerTile, soc, plan);
    warnOfOddities(inputs, grouping, config, soc, plan);

    const int64_t rowBytes = rowBytesOf(inputs);
    plan.launch.tensors = {{"x", work.type, saturatingProduct(inputs.shape)}};
    plan.appendTiling(Record{tiles, rowBytes, outputs, buffers.tileBytes(tiles.rowsPerTile),
                             streamingOf(config, rows * rowBytes)});
    plan.nameMembers({{"row_bytes"},
                      {"outputs"},
                      {"tile_bytes"},
                      {"streaming"},
                      {"offset_bytes", outputs + 1},
                      {"group_end", outputs}});
    int64_t offsetBytes = 0;
    plan.appendTiling(offsetBytes);
    for (int64_t i = 0; i < outputs; ++i) {
      const int64_t width = inputs.sizes[i] * grouping.innerElements;
      plan.launch.tensors.push_back(
          {"y" + std::to_string(i), work.type, rows * width, TensorSpec::Role::Output});
      plan.appendTiling(offsetBytes += width * elementBytes);
    }
    for (const Group& group : grouping.groups) {
      for (int64_t i = group.start; i < group.end; ++i) plan.appendTiling(group.end);
    }
    // There may be more outputs than a kernel can have parameters.
    if (rows > 0)
      plan.launch.steps = {{.entry = "split_block",
                            .blocks = plan.blockDim,
                            .threads = threadsOf(config),
                            .parameters = 1}};
    return plan;
  }

  std::vector<Drawing> draw(const Workload& work, const Soc& /*soc*/,
                            const Config& config) const override {
    const Inputs inputs = inputsOf(work);
    const int64_t width = rowBytesOf(inputs) / bytesOf(work.type);
    return {drawTiles("The input in tiles", tilesOf(rowsOf(inputs), config), width, width),
            drawGroups(inputs, groupByMode(inputs, config).value_or(Grouping{}))};
  }

  std::optional<Baseline> baseline(const Workload& work, const Soc& /*soc*/,
                                   const Plan& plan) const override {
    const Inputs inputs = inputsOf(work);
    std::vector<LibraryArgument> arguments = {
        tensorArgument(plan, 0, work.shape),
        integersArgument(inputs.sizes),
        integerArgument(inputs.axis),
        {LibraryArgument::Kind::TensorList, {std::ssize(inputs.sizes)}}};
    std::vector<int64_t> shape = work.shape;
    for (int64_t i = 0; i < std::ssize(inputs.sizes); ++i) {
      shape[inputs.axis] = inputs.sizes[i];
      arguments.push_back(tensorArgument(plan, 1 + i, shape));
    }
    return baselineOf(plan, "aclnnSplitWithSize", arguments);
  }

  std::optional<Result<Json>> answer(const Json& request, const Soc& /*soc*/) const override {
    if (request.at("op") != "split") return std::nullopt;
    return answerRequest(request);
  }
};

}  // namespace

std::shared_ptr<const Tiler> makeTiler() { return std::make_shared<SplitTiler>(); }

}  // namespace tilescope::split
