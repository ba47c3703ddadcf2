// One small graph for each rule of docs/partitioning.md, with the result worked out by hand.

#include "base/text.h"
#include "partition/ordering.h"
#include "support/support.h"

namespace tilescope {
namespace {

Analysis cut(const std::string& lines, OptionSettings options = {}) {
  options.emplace(kThresholdOption, "1");
  return analyse(geDump(lines), withOptions(std::move(options)));
}

std::string unknownGraphs(const Analysis& analysis) {
  std::vector<std::string> names;
  for (const SubgraphId id : analysis.partition().unknownGraphs)
    names.push_back(analysis.graph().subgraphs[id].name);
  return join(names, " ");
}

std::string reasonOf(const Analysis& analysis, const char* node) {
  return std::string(
      nameOf(analysis.partition().reasons[must(analysis.graph().findNode(node))].kind));
}

struct PartitionCase {
  const char* name;
  std::string lines;
  const char* clusters;
  const char* unknownGraphs = "main";
  OptionSettings options = {};
};

void checkPartitions(std::initializer_list<PartitionCase> cases) {
  for (const PartitionCase& c : cases) {
    const Analysis analysis = cut(c.lines, c.options);
    EXPECT_EQ(clustersText(analysis), c.clusters) << c.name;
    EXPECT_EQ(unknownGraphs(analysis), c.unknownGraphs) << c.name;
  }
}

const std::string kForced = " _force_unknown_shape=true ";
const std::string kInline =
    " _lxfusion_engine_name=E _op_tiling_inline_engine={E} _op_export_shape_engine={E} ";

TEST(PartitionRules, TopLevel) {
  const std::string two = "x Data | a Op x @body | graph body | y Data";
  const std::string scheduling = "host_scheduling_max_threshold";
  checkPartitions({
      {"static", two, "", ""},
      {"host execution", two, "", "main body", {{"host_exec", "true"}}},
      {"threshold -1", two, "", "main body", {{kThresholdOption, "-1"}}},
      {"only ports", "x Data ? | out NetOutput x", ""},
      {"no need", "graph main _no_need_dynamic_shape_partition=true | x Data ? | a Op x ?", "", ""},
      {"single operator",
       "graph main _single_op_scene=true | x Data ? | a Op x ? @body | graph body | y Data ?", "",
       "main body"},
      {"host scheduling", "x Data | a Op x", "", "main", {{scheduling, "3"}}},
      {"not below it", "x Data | a Op x", "", "", {{scheduling, "2"}}},
      {"blocked by a subgraph", two, "", "", {{scheduling, "9"}}},
      {"blocked by a type", "x Data | a StreamActive x", "", "", {{scheduling, "9"}}},
      {"static units add up",
       "graph main _pipeline_partitioned=true | p PartitionedCall @one | q PartitionedCall @two | "
       "graph one | a Op | b Op | graph two | c Op | d Op",
       "",
       "one",
       {{scheduling, "4"}}},
      {"pipeline",
       "graph main _pipeline_partitioned=true | p PartitionedCall @one | graph one | y Data ? | a "
       "Op y ?",
       "data:y | unknown:a", "one"},
      {"multi-batch",
       "graph main _enable_dynamic_batch=true | x Data | c Case x @one "
       "mbatch-inserted-node=true | "
       "graph one | y Data | a Op y" +
           kForced,
       "data:y | unknown:a | data:x | unknown:c", "main one"},
      {"candidates alone", "x Data ? ~ | a Op | out NetOutput x",
       "data:x | netoutput:out | known:a"},
      {"candidates with gears",
       "x Data ? ~ | a Op @body | graph body | y Data _op_multi_dims_input_dims={1}", "", ""},
  });
}

TEST(PartitionRules, Marking) {
  const struct {
    std::string node;
    const char* reason;
    OptionSettings options = {};
  } cases[] = {
      {"Op x", "none"},
      {"Op x" + kForced, "forced"},
      {"Op x _is_unknown_shape=true", "forced"},
      {"Op x _force_unknown_shape=false", "none"},
      {"Op x _lxfusion_engine_name=DNN_VM_HOST_CPU", "host"},
      {"Op x ?", "shape"},
      {"Op x [-2]", "shape"},
      {"If x @body | graph body | inner Op" + kForced, "subgraph"},
      {"Op x _dynamic_tiling_depend_op=true", "value_tiling"},
      {"Op x _dynamic_tiling_depend_op=true", "none", {{"tiling_sink_ops", "Other, Op"}}},
      {"Op x _is_support_addr_refresh=false", "no_address_refresh"},
      {"Op x _is_support_addr_refresh=true", "none"},
      {"Const | b Op a ?", "feeds_dynamic"},
      {"Const | b Op ^a ?", "none"},
      {"MemcpyAsync x ?", "none"},
      {"Op x ? _op_no_tiling=true", "none"},
      {"Op x ? ~" + kInline, "none"},
      {"Op x ? _op_max_shape=8," + kInline, "none"},
      {"Op x ?" + kInline, "shape"},
      {"Op x ? ~ _lxfusion_engine_name=E _op_tiling_inline_engine={E}", "shape"},
      {"Op p ? ~" + kInline + "| p Op x ? _op_no_tiling=true", "shape"},
      {"Op x ? ~" + kInline + "| b Op x" + kForced, "mixed"},
  };
  for (const auto& c : cases)
    EXPECT_EQ(reasonOf(cut("x Data | a " + c.node, c.options), "a"), c.reason) << c.node;
  EXPECT_EQ(clustersText(cut("x Data | a MemcpyAsync x ? _op_max_shape=8,16")), "max_shape");
  EXPECT_EQ(clustersText(cut("x Data | a MemcpyAsync x [-2] _op_max_shape=8,16")), "max_shape");
}

TEST(PartitionRules, NodeOrder) {
  const auto order = [](const std::string& lines, OptionSettings options) {
    const Analysis analysis = cut(lines, std::move(options));
    const Graph& graph = analysis.graph();
    std::vector<int32_t> positions(graph.nodes.size());
    std::string names;
    for (const NodeId id :
         orderNodes(analysis.model(), analysis.model().edges, graph.subgraphs[kRoot].nodes,
                    analysis.partition().options, positions)) {
      names += graph.nodes[id].name;
    }
    return names;
  };
  const std::string fork = "k Const | x Data | c Op x [9] | b Op x [2] | d Op c b k";
  EXPECT_EQ(order(fork, {}), "xbckd");
  EXPECT_EQ(order("x Data | b Op x | c Op x", {}), "xcb");
  EXPECT_EQ(order("x Data | b Op x _src_out_peer_index_for_ge_txt_load={1} | c Op x "
                  "_src_out_peer_index_for_ge_txt_load={0}",
                  {}),
            "xbc");
  EXPECT_EQ(order("x Data | c Op x | b Op x | d Op b", {{"train", "true"}}), "xbcd");
  EXPECT_EQ(order("d Op c b | x Data | c Op x | b Op x", {{kTopoSortOption, "stable_rdfs"}}),
            "xcbd");
  // Before the delay: x b k c d. Both b and c read only an input, but only b is far from d.
  EXPECT_EQ(order(fork, {{kTopoSortOption, "rdfs"}}), "xkcbd");
  // The stack yields b, the smallest, before k and c; then b waits for d.
  EXPECT_EQ(order(fork, {{"memory_priority", "true"}}), "kxcbd");
}

TEST(PartitionRules, Merging) {
  const std::string sandwich = "x Data | a Op x" + kForced + "| b Op a | c Op b | d Op c";
  const std::string withSkip = sandwich + " a" + kForced;
  const OptionSettings stable = {{kTopoSortOption, "stable_rdfs"}, {kThresholdOption, "3"}};
  checkPartitions({
      {"a chain stays apart", sandwich + kForced, "data:x | unknown:a | known:b c | unknown:d"},
      {"a path is pulled in", withSkip, "data:x | unknown:a b c d"},
      {"known first has no path merge",
       withSkip,
       "data:x | unknown:a | known:b c | unknown:d",
       "main",
       {{"merge_known_first", "true"}}},
      {"at the threshold",
       sandwich + kForced,
       "data:x | unknown:a | known:b c | unknown:d",
       "main",
       {{kThresholdOption, "2"}}},
      {"under the threshold",
       sandwich + kForced,
       "data:x | unknown:a b c d",
       "main",
       {{kThresholdOption, "3"}}},
      {"unsafe merge", "x Data | a Op x | b Op a" + kForced + "| c Op a b",
       "data:x | known:a | unknown:b | known:c"},
      {"constants join", "j Const | k Const | a Op j k" + kForced, "input:j k | unknown:a"},
      {"a controlled constant", "x Data | k Const ^x | a Op k" + kForced, "data:x | unknown:a k"},
      {"control-flow group",
       "x Data | a Op x _control_flow_group=1" + kForced +
           "| b Op a | c Op b _control_flow_group=1 | d Op c",
       "data:x | unknown:a b c | known:d"},
      {"ref variable", "x Data | a Op x" + kForced + "| v Variable a ref_var_src_var_name=w",
       "data:x | unknown:a v"},
      {"stage", "x Data | a Op x" + kForced + "| s PartitionedCall a _stage_level=0 | b Op s",
       "data:x | unknown:a | stage:s | known:b"},
      {"runs", sandwich + kForced + "| e Op d", "data:x | unknown:a b c d | known:e", "main",
       stable},
      {"stacks go together",
       "x Data | s Stack x _data_flow_handle=1 | m Op s | p StackPop m _data_flow_handle=1" +
           kForced,
       "data:x | unknown:s | known:m | unknown:p"},
      {"control edges leave a subgraph's constants",
       "graph main _pipeline_partitioned=true | p PartitionedCall @one | graph one | y Data | k "
       "Const ^y | a Op k" +
           kForced,
       "data:y | input:k | unknown:a", "one"},
  });
  EXPECT_EQ(reasonOf(cut(withSkip), "b"), "on_path");
  EXPECT_EQ(reasonOf(cut(sandwich + kForced, {{kThresholdOption, "3"}}), "b"), "small_cluster");
}

TEST(PartitionRules, SubgraphFlags) {
  const std::string root = "x Data | d Op x" + kForced +
                           "| a If x @outer | graph outer | b If @inner | graph inner | c Op";
  EXPECT_EQ(unknownGraphs(cut(root)), "main");
  EXPECT_EQ(unknownGraphs(cut(root + " ?")), "main outer inner");
  EXPECT_EQ(unknownGraphs(cut(root + kForced)), "main inner");
  EXPECT_EQ(unknownGraphs(cut(root + " _dynamic_tiling_depend_op=true")), "main inner");
  EXPECT_EQ(unknownGraphs(cut("x Data ? | p PartitionedCall x @body | graph body | c Op")),
            "main body");
}

TEST(PartitionRules, WhereGeFails) {
  const Analysis cyclic =
      cut("x Data | a Op x | s PartitionedCall a _stage_level=0 | b Op s | c Op b" + kForced,
          {{kTopoSortOption, "3"}});
  EXPECT_FALSE(cyclic.partition().failure);
  EXPECT_THAT(namesOf(cyclic.graph(), cyclic.partition().cycle), ElementsAre("a", "s"));
  EXPECT_EQ(clustersText(
                cut("j Const | k Const | v Variable k ref_var_src_var_name=w | a Op j v" + kForced,
                    {{kTopoSortOption, "3"}})),
            "frames");
  EXPECT_EQ(clustersText(cut("a Op b | b Op a")), "cyclic_graph");
}

TEST(PartitionRules, APassCanAskForAnotherCut) {
  struct ForceLast final : PartitionerPass {
    std::vector<Forcing> review(const PartitionModel& model,
                                std::span<const Cluster> /*clusters*/) const override {
      return {{static_cast<NodeId>(model.nodes.size()) - 1, {Reason::Kind::Forced}}};
    }
  } pass;
  const Analysis analysis = cut("x Data | a Op x" + kForced + "| b Op a | c Op b");
  const Partition partition =
      partitionGraph(analysis.model(), analysis.partition().options, {&pass});
  EXPECT_THAT(partition.placements, ElementsAre(Placement::Neither, Placement::Dynamic,
                                                Placement::Static, Placement::Dynamic));
}

TEST(PartitionOptions, ComeFromTheUserThenTheDumpThenGe) {
  const std::string dump = R"(graph { name: "main" op { name: "a" type: "Op" }
      attr { key: "GlobalOptions" value { func { attr { key: "ge.topoSortingMode" value { s: "0" } }
                                                 attr { key: "ge.exec.static_model_ops_lower_limit" value { s: "9" } } } } }
      attr { key: "GraphOptions" value { func { attr { key: "ge.topoSortingMode" value { s: "2" } } } } } })";
  const Analysis recorded = analyse(dump, {}, "ge_proto_00000003_graph_0_Before_DSP.txt");
  EXPECT_EQ(recorded.partition().options.topoSort, TopoSort::Rdfs);
  EXPECT_EQ(recorded.partition().options.staticOpsLowerLimit, 9);
  const Analysis changed = must(recorded.with(withOptions({{kThresholdOption, "2"}})));
  EXPECT_EQ(changed.partition().options.staticOpsLowerLimit, 2);
  EXPECT_TRUE(changed.partition().isExact);
  EXPECT_FALSE(must(recorded.with({.assumptions = {.forcedNodes = {"a"}}})).partition().isExact);
  EXPECT_FALSE(analyse(dump).partition().isExact);
  EXPECT_EQ(analyse(geDump("a Op"), withOptions({{"merge_known_first", "true"}}))
                .partition()
                .options.staticOpsLowerLimit,
            6);
  EXPECT_THAT(errorOf(recorded.with(withOptions({{kThresholdOption, "-2"}}))),
              HasSubstr("from -1 up"));
}

TEST(OnnxLowering, FoldsWhatIsConstantUnderTheBinding) {
  const std::string model = onnxBytes(
      "g (float[n,4] x, float[4] z) => (float y) { s = Shape(x) e = Expand(z, s) m = Mul(x, e) y = "
      "NonZero(m) }");
  EXPECT_THAT(namesPlaced(analyse(model), Placement::Dynamic), Contains("Shape_s"));
  Settings bound = withDims({"n=2"});
  bound.options[kThresholdOption] = "1";
  EXPECT_EQ(clustersText(analyse(model, bound)),
            "data:x | data:z | input:Shape_s | known:Expand_e Mul_m | unknown:NonZero_y | "
            "netoutput:Node_Output");
}

TEST(OnnxLowering, FollowsTraitsAndOverrides) {
  const Analysis plain = analyse(onnxBytes("g (float[4,4] x, int64 axis) => (float y) { a = "
                                           "Relu(x) c = CumSum(a, axis) y = Softmax(c) }"),
                                 withOptions({{kThresholdOption, "1"}}));
  const auto dynamicWith = [&](const std::function<void(Settings&)>& change) {
    Settings settings = plain.settings();
    change(settings);
    return namesPlaced(must(plain.with(settings)), Placement::Dynamic);
  };
  EXPECT_EQ(reasonOf(plain, "CumSum_c"), "value_tiling");
  EXPECT_THAT(dynamicWith([](Settings& s) { s.options["tiling_sink_ops"] = "CumSum"; }), IsEmpty());
  EXPECT_THAT(dynamicWith([](Settings& s) {
                s.traits = R"({"onnx": {"CumSum": {"value_inputs": []}, "Relu": {"host": true}}})";
              }),
              ElementsAre("Relu_a"));
  EXPECT_THAT(dynamicWith([](Settings& s) { s.assumptions.forcedNodes = {"Softmax_y"}; }),
              ElementsAre("CumSum_c", "Softmax_y"));
  EXPECT_THAT(dynamicWith([](Settings& s) { s.assumptions.engines["Relu_a"] = "DNN_VM_HOST_CPU"; }),
              ElementsAre("CumSum_c", "Relu_a"));
  EXPECT_EQ(plain.model().nodes[must(plain.graph().findNode("Softmax_y"))].geType, "SoftmaxV2");
}

}  // namespace
}  // namespace tilescope
