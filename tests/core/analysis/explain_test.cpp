#include "analysis/explain.h"

#include <algorithm>

#include "analysis/atc_command.h"
#include "analysis/compare.h"
#include "analysis/partition_diff.h"
#include "analysis/sweep.h"
#include "analysis/sweep_options.h"
#include "base/text.h"
#include "export/ge_export.h"
#include "support/support.h"

namespace tilescope {
namespace {

constexpr const char* kAfter = "ge_proto_00000002_After_DSP.txt";

std::string keysOf(const Analysis& analysis, const CauseSet& causes) {
  std::set<std::string> keys;
  for (const CauseId id : causes) keys.insert(analysis.causes().all()[id].key());
  return join(std::vector(keys.begin(), keys.end()), " ");
}

/// "reason reason: causes".
std::string chainOf(const Analysis& analysis, const char* node) {
  const Chain chain = explainNode(analysis, must(analysis.graph().findNode(node)));
  std::vector<std::string> reasons;
  for (const Link& link : chain.links) reasons.emplace_back(nameOf(link.reason.kind));
  return join(reasons, " ") + ": " + keysOf(analysis, chain.causes);
}

/// Calls `check` on seeded random cuts that GE can compile.
void forRandomPartitions(const std::function<void(const Analysis&)>& check) {
  std::mt19937 random(11);
  for (int round = 0; round < 120 && !testing::Test::HasFailure(); ++round) {
    const std::string lines = randomDump(random, {30, 0.04 + 0.05 * (round % 5)});
    SCOPED_TRACE(lines);
    const Analysis analysis =
        analyse(geDump(lines), withOptions({{kThresholdOption, std::to_string(random() % 6)},
                                            {kTopoSortOption, std::to_string(random() % 4)}}));
    if (!analysis.partition().failure && analysis.partition().cycle.empty()) check(analysis);
  }
}

TEST(PartitionProperties, EachNodeIsInOneCluster) {
  forRandomPartitions([](const Analysis& analysis) {
    std::vector<int> homes(analysis.graph().nodes.size());
    for (const Cluster& cluster : analysis.partition().clusters) {
      for (const NodeId id : cluster.nodes) ++homes[id];
    }
    EXPECT_THAT(homes, testing::Each(1));
  });
}

void expectRootCauses(const Analysis& analysis) {
  for (NodeId id = 0; id < std::ssize(analysis.graph().nodes); ++id) {
    const bool isDynamic = analysis.partition().placements[id] == Placement::Dynamic;
    const Chain chain = explainNode(analysis, id);
    EXPECT_EQ(!chain.causes.empty(), isDynamic) << analysis.graph().pathOf(id);
    for (const Link& link : chain.links) EXPECT_TRUE(link.reason) << analysis.graph().pathOf(id);
  }
}

TEST(PartitionProperties, EveryChainEndsAtARootCause) { forRandomPartitions(expectRootCauses); }

TEST(PartitionProperties, EveryChainOfTheReferenceGraphsEndsAtARootCause) {
  TS_NEED_SHARED();
  for (const char* folder : {"oracle/partition/graphs", "corpus/onnx", "corpus/onnx/exported"}) {
    for (const auto& file : std::filesystem::directory_iterator(sharedFolder() / folder)) {
      SCOPED_TRACE(file.path());
      if (file.path().extension() == ".gz") expectRootCauses(analyseFile(file.path()));
    }
  }
}

/// Edits the file, as a user would, so that it no longer has the causes.
std::string withoutCauses(const std::string& lines, const Analysis& analysis,
                          const CauseSet& causes) {
  std::vector<std::string> edited;
  for (const std::string_view line : splitAt(lines, "\n")) {
    const std::string name(line.substr(0, line.find(' ')));
    const auto isHere = [&](CauseId id) {
      return analysis.graph().nodes[analysis.causes().all()[id].node].name == name;
    };
    const size_t mark = std::min(line.find(" ?"), line.find(" _force"));
    edited.emplace_back(std::ranges::any_of(causes, isHere) ? line.substr(0, mark) : line);
  }
  return join(edited, "\n");
}

TEST(PartitionProperties, ApplyingARemedyFreesExactlyThePromisedNodes) {
  std::mt19937 random(5);
  size_t remedies = 0;
  for (int round = 0; round < 60; ++round) {
    // Each node is dynamic for its own sake, so that editing one line removes one cause.
    std::string lines;
    const std::string drawn = randomDump(random, {25, 0.12, false});
    for (const std::string_view line : splitAt(drawn, "\n")) {
      const bool isMarked = line.ends_with(" ?") && !line.starts_with("n0 ");
      lines +=
          (isMarked ? std::string(line.substr(0, line.size() - 2)) + " _force_unknown_shape=true"
                    : std::string(line)) +
          "\n";
    }
    const Analysis before = analyse(geDump(lines));
    for (const Remedy& remedy : must(explainGraph(before)).remedies) {
      const auto was = namesPlaced(before, Placement::Dynamic);
      const auto is = namesPlaced(analyse(geDump(withoutCauses(lines, before, remedy.causes))),
                                  Placement::Dynamic);
      std::set<std::string> freed;
      std::ranges::set_difference(was, is, std::inserter(freed, freed.end()));
      ASSERT_EQ(freed, namesOf(before.graph(), remedy.freed))
          << lines << keysOf(before, remedy.causes);
      ++remedies;
    }
  }
  EXPECT_GT(remedies, 60);
}

void expectReadsBack(const Analysis& analysis) {
  const Analysis back = analyse(must(makeGeDump(analysis)), {}, kAfter);
  EXPECT_TRUE(back.partition().isRecorded);
  EXPECT_EQ(partitionDigest(back.graph(), back.partition()),
            partitionDigest(analysis.graph(), analysis.partition()))
      << clustersText(back) << "\n"
      << clustersText(analysis);
}

TEST(PartitionProperties, AnExportedCutReadsBackTheSame) {
  forRandomPartitions([](const Analysis& analysis) {
    expectReadsBack(analysis);
    EXPECT_THAT(must(checkAgainstGe(analysis, analyse(must(makeGeDump(analysis)), {}, kAfter))),
                IsEmpty());
  });
  expectReadsBack(analyseFile(example("recommender.onnx")));
  expectReadsBack(
      analyse(onnxBytes("g (float[n] x, bool c) => (float y) { y = If<then_branch = t () => (float "
                        "p) { p = Relu(x) }, "
                        "else_branch = e () => (float q) { q = Abs(x) }>(c) }")));
}

TEST(Frames, AreWiredAsGeWiresThem) {
  const Analysis analysis =
      analyse(geDump("x Data | a Op x x ? | b Op a a | c Op b ^a | out NetOutput c"),
              withOptions({{kThresholdOption, "1"}}));
  const Graph graph = must(importBytes(must(makeGeDump(analysis))));
  const auto producers = [&](const char* name) {
    return namesOf(graph, graph.producersOf(must(graph.findNode(name))));
  };
  const Node& call = graph.nodes[must(graph.findNode("main_sub_0_unknow_PartitionedCall_0"))];
  EXPECT_EQ(call.inputs.size(), 2);
  EXPECT_EQ(call.outputs.size(), 1);
  EXPECT_TRUE(call.attributes.isTrue("_is_unknown_shape"));
  EXPECT_THAT(producers("a"), ElementsAre("main_sub_0_unknow_Data_0", "main_sub_0_unknow_Data_1"));
  EXPECT_THAT(producers("main_sub_0_unknow_Node_Output"), ElementsAre("a", "b"));
  EXPECT_EQ(
      graph.nodes[must(graph.findNode("main_sub_1_know_PartitionedCall_1"))].controlInputs.size(),
      1);
  EXPECT_THAT(producers("out"), ElementsAre("main_sub_1_know_PartitionedCall_1"));
  EXPECT_TRUE(graph.subgraphs[kRoot].attributes.isTrue("_dynamic_shape_partitioned"));
}

TEST(CheckAgainstGe, FindsPlantedDifferences) {
  const std::string lines =
      "x Data | a Op x _force_unknown_shape=true | b Op a | c Op b | d Op c | e Op d | f Op e";
  const Analysis ours = analyse(geDump(lines));
  const auto differing = [&](const Analysis& ges) {
    std::set<std::string> names;
    for (const auto& difference :
         must(checkAgainstGe(ours, analyse(must(makeGeDump(ges)), {}, kAfter))))
      names.insert(difference.node);
    return names;
  };
  EXPECT_THAT(differing(must(ours.with({.assumptions = {.forcedNodes = {"b"}}}))),
              ElementsAre("b"));
  EXPECT_THAT(differing(analyse(geDump(lines + "| g Op f"))), ElementsAre("g"));
  EXPECT_THAT(errorOf(checkAgainstGe(ours, ours)), HasSubstr("After_DSP"));
}

TEST(Explain, RanksCausesThatMustGoTogether) {
  const Analysis analysis =
      analyse(onnxBytes("g (float[batch,seq] x) => (float y) { a = Relu(x) y = Abs(a) }"));
  const Explanation explanation = must(explainGraph(analysis));
  ASSERT_EQ(explanation.remedies.size(), 1);
  EXPECT_EQ(keysOf(analysis, explanation.remedies[0].causes), "dim:batch dim:seq");
  EXPECT_THAT(namesOf(analysis.graph(), explanation.remedies[0].freed),
              ElementsAre("Abs_y", "Relu_a"));
}

TEST(Explain, TheExamplesRemediesHoldForOtherSizes) {
  const Analysis analysis = analyseFile(example("recommender.onnx"));
  EXPECT_EQ(chainOf(analysis, "price/negate"), "small_cluster shape: dim:batch");
  EXPECT_EQ(chainOf(analysis, "select/pairs"), "shape: node:select/find");
  for (Remedy remedy : must(explainGraph(analysis)).remedies) {
    for (auto& [name, range] : remedy.settings.binding.dims) range = DimRange::fixed(3);
    std::vector<NodeId> freed;
    for (const NodePair& pair :
         diffPartitions(analysis, must(analysis.with(remedy.settings))).turnedStatic)
      freed.push_back(pair.before);
    EXPECT_EQ(freed, remedy.freed);
  }
}

TEST(Explain, TracesCausesThroughAGeDump) {
  const Analysis analysis = analyse(
      geDump("x Data [-1,-1] | w Data | s Shape x | f Fill s ? | n NonZero w ? | both Add f n ? | "
             "p If x @body ? | graph body | y Data [-1,-1] _parent_node_index=0 | r Relu y ? | out "
             "NetOutput r"),
      {}, "ge_proto_00000001_Before_DSP.txt");
  EXPECT_EQ(chainOf(analysis, "both"), "shape: dim:x_0 dim:x_1 node:n");
  EXPECT_EQ(chainOf(analysis, "r"), "shape: dim:x_0 dim:x_1");
  EXPECT_EQ(namesPlaced(must(analysis.with(withDims({"x_0=2"}))), Placement::Dynamic),
            namesPlaced(analysis, Placement::Dynamic));

  Settings settings = withOptions({{kThresholdOption, "1"}});
  must(settings.binding.addInputShapes("x:2,3"));
  const Analysis bound = must(analysis.with(settings));
  EXPECT_THAT(namesPlaced(bound, Placement::Dynamic), ElementsAre("both", "n"));
  EXPECT_EQ(chainOf(bound, "both"), "shape: node:n");
  EXPECT_EQ(shapeOf(bound, "f:0"), "[?]");
  EXPECT_TRUE(analysis.partition().isExact);
  EXPECT_FALSE(bound.partition().isExact);
}

TEST(Explain, DoesNotBlameTheMarksThatGesOwnCutLeft) {
  const Analysis before = analyse(geDump("x Data | a NonZero x ? | b Size a | c Op b"));
  const Analysis after = analyse(must(makeGeDump(before)), {}, kAfter);
  EXPECT_EQ(chainOf(after, "c"), "in_dynamic_graph shape: node:main_sub_0_unknow::a");
}

TEST(Sweep, ListsEachDistinctCutOnceAndRecommendsTheCheapest) {
  // Static clusters of 2 and of 12 nodes, before a dynamic node.
  std::string lines = "x Data | a Op x | b Op a | c0 Op x";
  for (int i = 1; i < 12; ++i) lines += Message("| c{} Op c{}", i, i - 1).text();
  const Analysis analysis = analyse(geDump(lines + "| d Op b c11 ?"));
  const Sweep sweep = must(sweepOptions(analysis, {}, {.dynamicNodeUs = 10, .staticLaunchUs = 50}));
  std::vector<std::string> rows;
  for (const SweepRow& row : sweep.rows) {
    const PartitionMetrics& m = row.metrics;
    rows.push_back(Message("{}+{} {} B {} us", m.staticClusters, m.dynamicClusters, m.boundaryBytes,
                           std::lround(m.estimatedHostUs))
                       .text());
  }
  EXPECT_THAT(rows, ElementsAre("0+0 0 B 150 us", "2+1 32 B 110 us", "1+1 16 B 80 us",
                                "0+1 0 B 150 us", "1+1 32 B 60 us"));
  EXPECT_EQ(sweep.current, 2);
  EXPECT_EQ(atcArguments(sweep.rows[sweep.recommended].analysis), "--topo_sorting_mode=3");
}

TEST(Explain, NamesAFreeSizeOfAnUnusedInput) {
  const Analysis analysis =
      analyse(onnxBytes("g (float[batch] x, float[total] unused) => (float y) { y = Relu(x) }"));
  const Explanation explanation = must(explainGraph(analysis));
  EXPECT_EQ(keysOf(analysis, explanation.remedies.at(0).causes), "dim:batch dim:total");
  EXPECT_EQ(explanation.causes.size(), 2);
}

TEST(Explain, CountsTheNodesOfEachOfManyCauses) {
  constexpr int kCauses = 300;
  std::string inputs = "float[1] s0";
  std::string nodes;
  for (int i = 0; i < kCauses; ++i) {
    inputs += Message(", float[d{}] x{}", i, i).text();
    nodes += Message(" s{} = Concat<axis = 0>(s{}, x{})", i + 1, i, i).text();
  }
  const Analysis analysis =
      analyse(onnxBytes("g (" + inputs + ") => (float s300) {" + nodes + " }"));
  const Explanation explanation = must(explainGraph(analysis));
  ASSERT_EQ(explanation.causes.size(), kCauses);
  for (const auto& [cause, affected, work] : explanation.causes)
    EXPECT_EQ(affected, kCauses - std::stoi(analysis.causes().all()[cause].name.substr(1)));
  EXPECT_EQ(explanation.remedies.at(0).freed.size(), kCauses);
}

}  // namespace
}  // namespace tilescope
