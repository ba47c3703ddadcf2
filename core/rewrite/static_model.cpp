#include "rewrite/static_model.h"

#include <algorithm>

#include "analysis/padding.h"
#include "analysis/work.h"
#include "graph/sample_sizes.h"
#include "import/readers.h"
#include "rewrite/declarations.h"
#include "rewrite/pieces.h"
#include "rewrite/rewrite.h"

namespace tilescope {
namespace {

// Each may open the way for the others, so they take turns until none finds anything.
const std::vector<const Rewrite*> kCleanUps = {
    &rewrites::kFoldConstants, &rewrites::kRemoveDeadBranches, &rewrites::kRemoveNoOps,
    &rewrites::kMergeRepeats, &rewrites::kMergeViews};
// These match patterns, which they can only see in a clean model.
const std::vector<const Rewrite*> kPatternRewrites = {&rewrites::kMaskToWhere};

// Real models settle within ten rounds. After so many the result is still right, but may not be
// clean.
constexpr int kMaxRounds = 40;

class Fixer {
 public:
  Fixer(std::unique_ptr<ModelEditor> editor, FixOptions options, std::stop_token stop)
      : editor_(std::move(editor)), options_(std::move(options)), stop_(std::move(stop)) {}

  Result<StaticModel> fix(const std::vector<const Rewrite*>& extra) && {
    TS_TRY(applyEach({&rewrites::kBindDimensions, &rewrites::kBindValues}));
    TS_TRY(settle());
    TS_TRY(applyEach(extra));
    Analysis analysis = TS_TRY(editor_->analyse());
    const Analysis uncapped = analysis;
    std::set<std::string> paddedSizes;
    for (const auto& [name, cap] : options_.caps) {
      if (const auto id = editor_->findSuccessor(name))
        paddedSizes.insert(sizeNameOf(editor_->node(*id)));
    }
    if (TS_TRY(applyEach({&rewrites::kCap}))) {
      TS_TRY(settle());
      analysis = TS_TRY(editor_->analyse());
    }
    if (const int64_t count = editor_->deadNodesRemoved(); count > 0)
      result_.plan.rewrites.push_back(
          {"remove_dead_nodes", {"removed {} nodes that nothing reads", count}, true, count});
    TS_TRY(split(analysis));
    for (const Piece& piece : result_.plan.pieces) {
      if (!piece.runsOnHost)
        paddedSizes.insert(piece.dataDimensions.begin(), piece.dataDimensions.end());
    }
    assessDataSizes(uncapped, paddedSizes);
    result_.plan.values = options_.values;
    result_.changedTensors = editor_->changedTensors();
    return std::move(result_);
  }

 private:
  /// Returns whether the model changed.
  Result<bool> applyEach(const std::vector<const Rewrite*>& list) {
    bool hasChanged = false;
    for (const Rewrite* rewrite : list) {
      if (stop_.stop_requested()) return fail(Errc::Cancelled, "stopped");
      record(*rewrite, TS_TRY(rewrite->apply(*editor_, options_)));
      hasChanged |= editor_->hasEdits();
      TS_TRY(editor_->commit());
    }
    return hasChanged;
  }

  Status settle() {
    for (int round = 0; round < kMaxRounds; ++round) {
      if (!TS_TRY(applyEach(kCleanUps)) && !TS_TRY(applyEach(kPatternRewrites))) break;
    }
    return {};
  }

  void record(const Rewrite& rewrite, const std::vector<NodeId>& nodes) {
    if (nodes.empty()) return;
    std::vector<AppliedRewrite>& all = result_.plan.rewrites;
    auto applied = std::ranges::find(all, rewrite.kind, &AppliedRewrite::kind);
    if (applied == all.end())
      applied = all.insert(applied, {.kind = rewrite.kind,
                                     .isExact = rewrite.role != Rewrite::Role::ChangesResults});
    applied->count += std::ssize(nodes);
    applied->description = rewrite.describe(applied->count);
    for (const NodeId id : nodes) {
      if (rewrite.role != Rewrite::Role::CleansUp) applied->nodes.push_back(editor_->node(id).name);
    }
  }

  Result<std::vector<NodeId>> findSeamNodes() const {
    std::vector<NodeId> nodes;
    for (const std::string& name : options_.splitAt) {
      const auto id = editor_->findSuccessor(name);
      const auto isData = [&](TensorId output) {
        return output != kNone && editor_->factsOf(output).isRuntimeData;
      };
      if (!id || std::ranges::none_of(editor_->node(*id).outputs, isData)) {
        return fail(
            Errc::BadOption,
            "the model cannot be split at {}, which is folded or merged away; name a node after it",
            name);
      }
      if (editor_->node(*id).owner != kRoot)
        return fail(Errc::BadOption, "the model cannot be split at {}, which is inside a subgraph",
                    name);
      nodes.push_back(*id);
    }
    return nodes;
  }

  Status split(const Analysis& analysis) {
    const Seams seams = chooseSeams(analysis, TS_TRY(findSeamNodes()));
    result_.models = cutIntoPieces(*editor_, seams);
    FixPlan& plan = result_.plan;
    if (result_.models.size() == 1) {
      plan.pieces.push_back({.asWritten = analysis, .analysis = analysis});
    } else {
      AppliedRewrite& applied = plan.rewrites.emplace_back(
          AppliedRewrite{"split",
                         {"split the model into {} pieces", result_.models.size()},
                         true,
                         std::ssize(seams.reasons)});
      for (const NodeId id : seams.reasons) applied.nodes.push_back(editor_->node(id).name);
      for (size_t i = 0; i < result_.models.size(); ++i) {
        plan.pieces.push_back(TS_TRY(describePiece(result_.models[i])));
        plan.pieces.back().runsOnHost = seams.runsOnHost[i];
      }
    }
    for (size_t i = 0; i < plan.pieces.size(); ++i) {
      const Analysis& piece = plan.pieces[i].analysis;
      if (plan.pieces[i].runsOnHost || piece.partition().count(Placement::Dynamic) == 0) continue;
      for (CauseId cause = 0; cause < std::ssize(piece.causes().all()); ++cause)
        plan.remaining.push_back({i, cause});
    }
    return {};
  }

  Result<Piece> describePiece(const OnnxModel& model) const {
    const auto graph = std::make_shared<const Graph>(TS_TRY(readOnnx(model.proto, {})));
    Settings settings = editor_->settings();
    std::erase_if(settings.binding.dims,
                  [&](const auto& dim) { return !hasDimension(*graph, dim.first); });
    const Analysis asWritten = TS_TRY(Analysis::of(graph, settings));
    Piece piece{.asWritten = asWritten, .analysis = asWritten};
    std::map<std::string_view, TensorId> ids;
    for (TensorId id = 0; id < std::ssize(editor_->graph().tensors); ++id)
      ids[editor_->nameOf(id)] = id;
    const auto names = nameDataSizes(editor_->graph(), editor_->shapes());
    std::set<std::string> dimensions;
    for (const int64_t sample : {kAssumedSize, int64_t{2}, int64_t{1}}) {
      const SampleSizes sizes([&](const std::string& symbol) -> std::optional<Expr> {
        if (!names.contains(symbol)) return std::nullopt;
        dimensions.insert(names.at(symbol));
        return sample;
      });
      for (const std::string& input : piece.inputNames()) {
        const auto& dims = editor_->factsOf(ids[input]).dims;
        if (!dims || editor_->node(editor_->graph().tensors[ids[input]].producer).isData())
          continue;
        std::vector<DimRange>& shape = settings.binding.inputs[input] = {};
        for (const Expr& dim : *dims)
          shape.push_back(sizes.valueOf(dim) >= 0 ? DimRange::fixed(*sizes.valueOf(dim))
                                                  : DimRange());
      }
      if (auto bound = asWritten.with(settings)) {
        piece.analysis = std::move(*bound);
        break;
      }
    }
    piece.dataDimensions.assign(dimensions.begin(), dimensions.end());
    return piece;
  }

  void assessDataSizes(const Analysis& analysis, const std::set<std::string>& wanted) {
    for (const auto& [symbol, name] : nameDataSizes(analysis.graph(), analysis.shapes())) {
      if (!wanted.contains(name) || result_.plan.padding.size() == kMaxPaddedDimensions) continue;
      result_.plan.padding.push_back(assessPadding(analysis.graph(), analysis.shapes(), symbol));
      result_.plan.padding.back().dimension = name;
    }
  }

  std::unique_ptr<ModelEditor> editor_;
  FixOptions options_;
  std::stop_token stop_;
  StaticModel result_;
};

/// A user may name a node by its path, but within an ONNX model its name is enough.
Result<FixOptions> withPlainNames(const Graph& graph, FixOptions options) {
  for (std::string& name : options.splitAt) name = graph.nodes[TS_TRY(graph.findNode(name))].name;
  std::map<std::string, int64_t> caps;
  for (const auto& [name, cap] : options.caps) {
    if (cap < 1) return fail(Errc::BadOption, "the cap of {} must be at least 1", name);
    caps[graph.nodes[TS_TRY(graph.findNode(name))].name] = cap;
  }
  options.caps = std::move(caps);
  return options;
}

}  // namespace

Status checkFixable(const Analysis& original, const FixOptions& options) {
  if (!original.graph().isOnnx())
    return fail(
        Errc::UnknownFormat,
        "only an ONNX model can be rewritten; open the file that this graph was compiled from");
  TS_TRY(withPlainNames(original.graph(), options));
  return {};
}

Result<StaticModel> makeStaticModel(OnnxModel model, const Analysis& original, FixOptions options,
                                    const std::stop_token& stop,
                                    const std::vector<const Rewrite*>& extra) {
  TS_TRY(checkFixable(original, options));
  options = TS_TRY(withPlainNames(original.graph(), std::move(options)));
  std::vector<std::string> outputs;
  for (const auto& output : model.proto.graph().output()) outputs.push_back(output.name());
  auto editor = TS_TRY(ModelEditor::open(std::move(model), original.settings()));
  StaticModel result = TS_TRY(Fixer(std::move(editor), std::move(options), stop).fix(extra));
  const std::vector<PaddingRisk> ofInputs = assessPadding(original, false);
  result.plan.padding.insert(result.plan.padding.begin(), ofInputs.begin(), ofInputs.end());
  result.plan.outputs = std::move(outputs);
  return result;
}

}  // namespace tilescope
