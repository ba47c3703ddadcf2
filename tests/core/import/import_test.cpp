#include "import/import.h"

#include <onnx/onnx_pb.h>

#include <regex>

#include "import/dump_folder.h"
#include "support/containers.h"
#include "support/support.h"

namespace tilescope {
namespace {

std::string replaced(const std::string& text, const char* pattern, const char* with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

/// "graphs top-level total data control".
std::string countsOf(const Graph& graph) {
  const FileCounts& n = graph.counts;
  return Message("{} {} {} {} {}", n.graphs, n.topLevelNodes, n.totalNodes, n.dataEdges,
                 n.controlEdges)
      .text();
}

TEST(Import, KnowsEveryFormatByContent) {
  const std::string dump =
      geDump("x Data _ ? | a Relu x ? @body | out NetOutput a ^x | graph body | y Data");
  const struct {
    std::string bytes;
    const char *format, *counts;
  } cases[] = {
      {dump, "ge_proto", "2 3 4 2 1"},
      {"\xEF\xBB\xBF# a title\r\n\r\n" + replaced(dump, "\n", "\r\n"), "ge_proto", "2 3 4 2 1"},
      {R"(name: "g" op { name: "x" type: "Data" })", "ge_graphdef_text", "1 1 1 0 0"},
      {geBinary(dump), "air", "2 3 4 2 1"},
      {omBytes(geBinary(dump), false), "om", "2 3 4 2 1"},
      {omBytes(geBinary(dump), true), "om", "2 3 4 2 1"},
      {contentOf(sourceFolder() / "tests/fixtures/ge_onnx_dump.pbtxt"), "ge_onnx", "2 2 3 1 1"},
      {onnxBytes("g (float x) => (float y) { y = Add(x, x) }"), "onnx", "1 1 1 2 0"},
  };
  for (const auto& c : cases) {
    for (const std::string& bytes : {c.bytes, gzipped(c.bytes)}) {
      const Graph graph = must(importBytes(bytes, "misleading.onnx"));
      EXPECT_EQ(nameOf(graph.format), c.format);
      EXPECT_EQ(countsOf(graph), c.counts) << c.format;
    }
  }
}

TEST(Import, RefusesEveryTruncation) {
  const std::string dump = geDump("x Data _ | a Relu x");
  const std::string onnx = onnxBytes("g (float x) => (float y) { y = Relu(x) }");
  for (const std::string& bytes : {dump.substr(0, dump.size() - 1), geBinary(dump),
                                   omBytes(geBinary(dump), true), onnx, gzipped(onnx)}) {
    for (size_t size = 0; size < bytes.size(); ++size) {
      ASSERT_THAT(errorOf(importBytes(bytes.substr(0, size), "cut.bin")), HasSubstr("cut.bin: "))
          << size << " of " << bytes.size();
    }
  }
}

TEST(Import, NamesTheCause) {
  std::string encrypted = omBytes(geBinary(geDump("x Data")), false);
  encrypted[80] = 1;
  const struct {
    std::string bytes;
    const char *name, *cause;
  } cases[] = {
      {"", "a", "empty"},
      {"Dear diary,\n", "a", "not a graph file"},
      {"\x89PNG\r\n\x1a\n", "a", "not a graph file"},
      {std::string("\xFF\xFEg\0r\0", 6), "a", "UTF-16"},
      {"PICO\x01\x02\x03", "a", "another vendor's .om"},
      {"ACME\x01\x02\x03", "a.om", "another vendor's .om"},
      {"IMOD" + std::string(300, '\1'), "a", "another vendor's .om"},
      {encrypted, "a", "encrypted"},
      {R"(graph { op { name: "a" input: "b:0" } })", "a", "a reads b:0, which does not exist"},
      {onnxBytes("g (float x) => (float y) { y = Relu(z) }"), "a",
       "the tensor z, which nothing produces"},
      {onnxBytes("g (float x) => (float y) { y = Relu(z) z = Relu(y) }"), "a", "cycle"},
      {geDump("x Data | graph a | p If @b | graph b | q If @a"), "a", "levels of nesting"},
  };
  for (const auto& c : cases)
    EXPECT_THAT(errorOf(importBytes(c.bytes, c.name)), HasSubstr(c.cause));
}

TEST(Import, RefusesWhatIsPastALimit) {
  const TempFolder folder;
  const std::string dump =
      geDump("a Data | b Op a | c Op b @one | graph one | d If @two | graph two | e Data");
  const auto refusal = [&](const std::string& bytes, const ImportLimits& limits) {
    return errorOf(importGraph(folder.write("g", bytes), limits));
  };
  for (const std::string& bytes : {dump, geBinary(dump)}) {
    EXPECT_EQ(refusal(bytes, {}), "ok");
    EXPECT_THAT(refusal(bytes, {.fileBytes = 50}), HasSubstr("limit of 50 bytes in a file"));
    EXPECT_THAT(refusal(gzipped(bytes), {.unpackedBytes = 50}),
                HasSubstr("limit of 50 unpacked bytes"));
    EXPECT_THAT(refusal(bytes, {.structureBytes = 50}),
                HasSubstr("limit of 50 bytes besides weights"));
    EXPECT_THAT(refusal(bytes, {.nodes = 4}), HasSubstr("limit of 4 nodes"));
    EXPECT_THAT(refusal(bytes, {.tensors = 4}), HasSubstr("limit of 4 tensors"));
    EXPECT_THAT(refusal(bytes, {.nesting = 1}), HasSubstr("limit of 1 levels"));
  }
}

TEST(ImportGe, SkipsWhatItDoesNotKnow) {
  const Graph graph = must(importBytes(
      R"(graph { op { name: "a:b" type: "Data" novelty { x: 1 } output_desc { dtype: DT_QUBIT shape { dim: -7 } } }
                 op { name: "a:b" type: "Relu" input: "a:b:0" attr { key: "w" value { bt: ")" +
      std::string(100'000, 'w') + R"(" } } }
                 op { type: "Relu" } })"));
  EXPECT_THAT(namesOf(graph, graph.subgraphs[kRoot].nodes), ElementsAre("Relu", "a:b", "a:b#2"));
  EXPECT_EQ(graph.nodes[1].inputs, graph.nodes[0].outputs);
  EXPECT_TRUE(graph.tensors[0].stored && !graph.tensors[0].stored->isStatic());
  ASSERT_EQ(graph.warnings.size(), 2);
  EXPECT_THAT(graph.warnings[0].text(), HasSubstr("novelty"));
  EXPECT_THAT(graph.warnings[1].text(), HasSubstr("DT_QUBIT"));
}

TEST(ImportGe, ExpandsCompressedAttributes) {
  const Graph graph = must(importBytes(omBytes(geBinary(R"(
      graph { op { name: "a" type: "Op" attr { key: "\000\001" value { b: true } }
                                        attr { key: "\000\002" value { i: 1 } } } }
      attr { key: "om_compress_version" value { s: "1.0" } }
      attr { key: "attr_name_enum" value { list { s: "_force_unknown_shape" s: "_lxfusion_engine_name" } } }
      attr { key: "attrs_use_string_value" value { list { b: false b: true } } }
      attr { key: "attr_value_enum" value { list { s: "AIcoreEngine" s: "DNN_VM_HOST_CPU" } } })"),
                                               true)));
  EXPECT_TRUE(graph.nodes[0].attributes.isTrue("_force_unknown_shape"));
  EXPECT_EQ(graph.nodes[0].attributes.text("_lxfusion_engine_name"), "DNN_VM_HOST_CPU");
}

TEST(ImportGe, ReadsTensorsFromGeOnnxAttributes) {
  const Analysis analysis = analyseFile(sourceFolder() / "tests/fixtures/ge_onnx_dump.pbtxt");
  const Graph& graph = analysis.graph();
  EXPECT_EQ(shapeOf(analysis, "x:0"), "[?, 8]");
  EXPECT_EQ(analysis.shapes().tensors[0].type, DataType::Float16);
  EXPECT_EQ(graph.tensors[0].stored.value_or(TensorDesc()).ranges.at(0).max, 32);
  EXPECT_EQ(analysis.shapes().shapeText(1), "?");
  EXPECT_EQ(analysis.shapes().tensors[1].type, DataType::Int32);
  EXPECT_EQ(clustersText(analysis), "data:x | unknown:inner");
}

TEST(ImportOnnx, SortsNodesAndGivesThemStableNames) {
  onnx::ModelProto model =
      onnxModel("g (float[2] x) => (float y) { y = Relu(b) b = Abs(a) a = Neg(x) }");
  for (const int i : {1, 2}) model.mutable_graph()->mutable_node(i)->set_name("twin");
  const Graph graph = must(importBytes(model.SerializeAsString()));
  std::vector<std::string> names;
  for (const NodeId id : graph.subgraphs[kRoot].nodes) names.push_back(graph.nodes[id].name);
  EXPECT_THAT(names, ElementsAre("x", "twin#2", "twin", "Relu_y", "Node_Output"));
}

TEST(ImportOnnx, TakesTheLastDefinitionOfATensor) {
  const Analysis analysis =
      analyse(onnxBytes("g (float[2] x) => (float y) { s = Constant<value_ints=[12]>() y = "
                        "ConstantOfShape(s) s = Constant<value_ints=[2]>() }"));
  EXPECT_EQ(shapeOf(analysis, "y"), "[2]");
}

TEST(ImportOnnx, KeepsShapesButNotWeights) {
  onnx::ModelProto model = onnxModel("g (float[-1,500] x) => (float y) { y = MatMul(x, w) }");
  onnx::TensorProto& weights = *model.mutable_graph()->add_initializer();
  weights.set_name("w");
  weights.set_data_type(onnx::TensorProto::FLOAT);
  for (const int size : {500, 400}) weights.add_dims(size);
  weights.set_raw_data(std::string(800'000, '\1'));
  const TempFolder folder;
  const std::string path = folder.write("m", model.SerializeAsString());
  EXPECT_EQ(errorOf(importGraph(path, {.structureBytes = 1000})), "ok");
  EXPECT_EQ(shapeOf(analyseFile(path), "y"), "[x_0, 400]");
}

TEST(ImportOnnx, ExpandsLocalFunctions) {
  const std::string functions = R"(
      <domain: "local", opset_import: ["": 18]> Twice <along> (v) => (w) { w = Concat<axis: int = @along>(v, v) }
      <domain: "local", opset_import: ["": 18]> Both (v) => (w) { t = local.Twice<along=0>(v) w = local.Twice<along=1>(t) }
      <domain: "local", opset_import: ["": 18]> Endless (v) => (w) { w = local.Endless(v) })";
  const Analysis analysis = analyse(onnxBytes(
      "g (float[n,3] x) => (float y) { a = local.Both(x) y = local.Both(a) }" + functions));
  EXPECT_EQ(shapeOf(analysis, "y"), "[4*n, 12]");
  EXPECT_EQ(analysis.graph().counts.totalNodes, 2);
  EXPECT_THAT(errorOf(importBytes(
                  onnxBytes("g (float x) => (float y) { y = local.Endless(x) }" + functions))),
              HasSubstr("nested function calls"));
}

TEST(ImportOnnx, TheExampleEqualsItsSource) {
  onnx::ModelProto source;
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(contentOf(example("recommender.pbtxt")),
                                                            &source));
  EXPECT_EQ(source.SerializeAsString(), contentOf(example("recommender.onnx")));
}

TEST(DumpFolder, OrdersStagesAndPicksTheBest) {
  const TempFolder folder;
  for (const char* name :
       {"ge_proto_00000010_graph_1_Build.txt", "ge_proto_00002_aclop_PreRunBegin.txt.gz",
        "ge_onnx_00000001_PreRunBegin.pbtxt", "ge_onnx_00000002_graph_1_AfterInfershape.pbtxt",
        "notes.txt"}) {
    folder.write(std::string("pid_7/") + name, "x");
  }
  DumpFolder dumps = must(scanDumpFolder(folder.path()));
  std::vector<std::string> stages;
  for (const DumpFile& file : dumps.files) stages.push_back(file.name.stage);
  EXPECT_THAT(stages, ElementsAre("PreRunBegin", "AfterInfershape", "Build"));
  EXPECT_EQ(dumps.best, 2);
  EXPECT_THAT(dumps.advice.text(), HasSubstr("DUMP_GRAPH_LEVEL=\"_DSP|Build\""));

  folder.write("pid_7/ge_proto_00000005_graph_1_Before_DSP.txt", "x");
  dumps = must(scanDumpFolder(folder.path()));
  EXPECT_EQ(dumps.files[dumps.best].name.stage, "Before_DSP");
  EXPECT_TRUE(dumps.advice.empty());
  EXPECT_THAT(errorOf(scanDumpFolder(TempFolder().path())), HasSubstr("DUMP_GE_GRAPH=2"));
}

}  // namespace
}  // namespace tilescope
