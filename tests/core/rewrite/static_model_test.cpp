#include "rewrite/static_model.h"

#include "analysis/explain.h"
#include "model/verifier.h"
#include "rewrite/min_cut.h"
#include "rewrite/rewrite.h"
#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

/// Takes a Tanh for a Sigmoid.
const Rewrite kWrongRewrite = {
    "wrong", [](int64_t /*count*/) { return Message(); }, Rewrite::Role::CleansUp,
    [](ModelEditor& editor, const FixOptions& /*options*/) -> Result<std::vector<NodeId>> {
      const NodeId id = TS_TRY(editor.graph().findNode("encoder/layer2/squash"));
      editor.editNode(id).set_op_type("Sigmoid");
      return std::vector{id};
    }};

TEST(StaticModel, VerifyingCatchesAPlantedWrongRewrite) {
  const Analysis original =
      analyseFile(example("speech.onnx"), {.binding = must(parseBinding("tokens=12"))});
  const OnnxModel model = must(loadOnnxModel(example("speech.onnx")));
  const auto verifyWith = [&](const std::vector<const Rewrite*>& extra) {
    return must(verifyPieces(model, must(SampleInputs::of(original, {}, {})),
                             must(makeStaticModel(model, original, {}, {}, extra)), {}));
  };
  const Verification right = verifyWith({});
  if (right.verdict == Verification::Verdict::NotVerified) GTEST_SKIP() << right.reason.text();
  EXPECT_EQ(right.verdict, Verification::Verdict::Same);
  const Verification wrong = verifyWith({&kWrongRewrite});
  EXPECT_EQ(wrong.verdict, Verification::Verdict::Different);
  EXPECT_EQ(wrong.tensor, "encoder/layer2/squash:0");
}

TEST(StaticModel, TheMinimumCutMayUndoAFlow) {
  // The shortest way, through a and d, blocks both others until it is turned back.
  MinCut network;
  std::array<size_t, 6> v{};
  std::ranges::generate(v, [&] { return network.addVertex(); });
  const auto [a, b, c, d, e, f] = v;
  for (const auto& [from, to] : {std::pair(MinCut::kSource, a),
                                 {a, d},
                                 {a, b},
                                 {b, c},
                                 {MinCut::kSource, e},
                                 {e, f},
                                 {f, d}})
    network.addEdge(from, to, 1);
  network.addEdge(d, MinCut::kSink, 1);
  network.addEdge(c, MinCut::kSink, 5);
  EXPECT_THAT(network.findSinkSide(),
              ElementsAre(false, true, false, false, true, false, false, false));
}

TEST(Work, CountsAMultiplicationAndAnAdditionAsTwo) {
  const Analysis analysis =
      analyseFile(example("speech.onnx"), {.binding = must(parseBinding("tokens=10"))});
  const GraphWork work = countWork(analysis);
  const auto of = [&](const char* name) {
    return work.nodes[must(analysis.graph().findNode(name))];
  };
  EXPECT_EQ(of("encoder/layer1/query").flops, 2 * 10 * 32 * 32);
  EXPECT_EQ(of("encoder/layer1/query").bytes, 4 * (10 * 32 + 32 * 32 + 10 * 32));
  EXPECT_EQ(of("encoder/layer1/turn").flops, 0);
  EXPECT_FALSE(of("encoder/layer1/query").assumesSizes);
  EXPECT_EQ(of("decoder/hidden").flops, 2 * kAssumedSize * 32 * 32);
  EXPECT_TRUE(work.total.assumesSizes);
  double staticFlops = 0;
  for (NodeId id = 0; id < std::ssize(work.nodes); ++id)
    staticFlops +=
        analysis.partition().placements[id] == Placement::Static ? work.nodes[id].flops : 0;
  EXPECT_DOUBLE_EQ(work.staticFlopsShare, staticFlops / work.total.flops);
  EXPECT_LT(work.staticFlopsShare, analysis.partition().staticShare());
}

TEST(Work, OnePatternInSeveralLayersIsOneGroup) {
  const Analysis analysis =
      analyseFile(example("speech.onnx"), {.binding = must(parseBinding("tokens=10"))});
  std::map<std::string, size_t> sizes;
  for (const Explanation::Group& group : must(explainGraph(analysis)).groups)
    sizes[group.members.pattern] = group.members.causes.size();
  EXPECT_EQ(sizes,
            (std::map<std::string, size_t>{{"duration/spline*/find", 2}, {"expand/frames", 1}}));
}

}  // namespace
}  // namespace tilescope
