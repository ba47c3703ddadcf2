#include "analysis/analysis.h"

#include <algorithm>
#include <mutex>
#include <nlohmann/json.hpp>

#include "analysis/work.h"

namespace tilescope {

struct Analysis::Lowered {
  TraitTable traits = TraitTable::builtin();
  /// The shapes that GE can infer.
  std::shared_ptr<const Shapes> shapes;
  /// With no cause removed.
  PartitionModel original;
  std::optional<PartitionModel> relieved;
  std::once_flag traced;
  std::unique_ptr<CauseMap> causes;
  std::once_flag counted;
  std::vector<Work> nodeWork;
};

Result<Analysis> Analysis::of(std::shared_ptr<const Graph> graph, Settings settings) {
  Analysis empty;
  empty.graph_ = std::move(graph);
  return empty.with(std::move(settings));
}

Result<Analysis> Analysis::with(Settings settings) const {
  if (partition_ && settings == settings_) return *this;
  Analysis next = *this;
  const bool keepsShapes = shapes_ && settings.binding == settings_.binding &&
                           settings.ignoreStoredShapes == settings_.ignoreStoredShapes;
  const bool keepsModel = keepsShapes && settings.assumptions == settings_.assumptions &&
                          settings.traits == settings_.traits;
  if (!keepsShapes) {
    next.shapes_ = std::make_shared<const Shapes>(
        TS_TRY(inferShapes(*graph_, settings.binding, {settings.ignoreStoredShapes})));
  }
  next.settings_ = std::move(settings);
  if (!keepsModel) TS_TRY(next.lower());
  TS_TRY(next.runPartitioner());
  return next;
}

Result<std::shared_ptr<const Shapes>> Analysis::inferAsGeDoes() const {
  const auto neededValues = [&](const Node& node) -> std::span<const int64_t> {
    return traits().of(*graph_, node).shapeValueInputs;
  };
  const auto hidesSizes = [&](const Node& node) {
    const auto isData = [&](int64_t port) {
      return port >= 0 && port < std::ssize(node.inputs) && node.inputs[port] != kNone &&
             shapes_->tensors[node.inputs[port]].isRuntimeData;
    };
    const auto isStatic = [&](TensorId id) {
      return id != kNone && shapes_->tensors[id].isStatic();
    };
    return std::ranges::any_of(node.outputs, isStatic) &&
           std::ranges::any_of(neededValues(node), isData);
  };
  if (!graph_->isOnnx() || std::ranges::none_of(graph_->nodes, hidesSizes)) return shapes_;
  // GE's parser reads the shapes of inputs only, so stored ones must not fill the gaps again.
  return std::make_shared<const Shapes>(TS_TRY(inferShapes(
      *graph_, settings_.binding, {.ignoreStoredShapes = true, .neededValues = neededValues})));
}

Status Analysis::lower() {
  lowered_ = std::make_shared<Lowered>();
  TraitTable& traits = lowered_->traits;
  if (!settings_.traits.empty()) TS_TRY(traits.extend(TS_TRY(parseJson(settings_.traits))));
  const Assumptions& assumptions = settings_.assumptions;
  lowered_->shapes = TS_TRY(inferAsGeDoes());
  const Shapes& shapes = *lowered_->shapes;
  lowered_->original = TS_TRY(makePartitionModel(*graph_, shapes, traits, assumptions, nullptr));
  if (removesCauses(*graph_, shapes, assumptions)) {
    lowered_->relieved =
        TS_TRY(makePartitionModel(*graph_, shapes, traits, assumptions, &causes()));
  }
  return {};
}

Status Analysis::runPartitioner() {
  const PartitionOptions options = TS_TRY(resolveOptions(settings_.options, *graph_));
  std::optional<Partition> partition = recordedPartition(lowered_->original);
  if (partition) {
    partition->options = options;
    if (!settings_.options.empty() || !model().isAsStored) {
      partition->warnings.emplace_back(
          "this dump holds GE's own cut, which no setting changes; open the Before_DSP stage");
    }
  }
  partition_ = std::make_shared<const Partition>(partition ? std::move(*partition)
                                                           : partitionGraph(model(), options));
  return {};
}

const PartitionModel& Analysis::model() const {
  const Lowered& lowered = *lowered_;
  return lowered.relieved ? *lowered.relieved : lowered.original;
}

const TraitTable& Analysis::traits() const { return lowered_->traits; }

const std::vector<Work>& Analysis::nodeWork() const {
  std::call_once(lowered_->counted, [&] { lowered_->nodeWork = countNodeWork(*graph_, *shapes_); });
  return lowered_->nodeWork;
}

const CauseMap& Analysis::causes() const {
  std::call_once(lowered_->traced, [&] {
    lowered_->causes =
        std::make_unique<CauseMap>(lowered_->original, *lowered_->shapes, lowered_->traits);
  });
  return *lowered_->causes;
}

}  // namespace tilescope
