// Shape inference against the test cases and the operator list that come with ONNX.

#include <onnx/defs/schema.h>
#include <onnx/onnx_pb.h>

#include <iostream>

#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

/// TILESCOPE_ONNX_NODE_TESTS may name the `backend/test/data/node` folder of a newer ONNX.
fs::path casesFolder() {
  const char* chosen = std::getenv("TILESCOPE_ONNX_NODE_TESTS");
  return chosen != nullptr ? chosen : "/usr/share/libonnx-testdata/data/node";
}

onnx::TensorProto tensorAt(const fs::path& folder, const char* stem, int index) {
  onnx::TensorProto tensor;
  EXPECT_TRUE(tensor.ParseFromString(
      contentOf(folder / "test_data_set_0" / (stem + std::to_string(index) + ".pb"))));
  return tensor;
}

struct Tally {
  int64_t outputs = 0, resolved = 0;
  std::set<std::string> types, typesWithoutRule;
};

/// With `inputsAreConstant`, the shapes that depend on input values can be inferred too.
void checkCase(const fs::path& folder, bool inputsAreConstant, Tally& tally) {
  onnx::ModelProto model;
  ASSERT_TRUE(model.ParseFromString(contentOf(folder / "model.onnx")));
  onnx::GraphProto& proto = *model.mutable_graph();
  for (int i = 0; inputsAreConstant && i < proto.input_size(); ++i) {
    if (!proto.input(i).type().has_tensor_type()) continue;
    *proto.add_initializer() = tensorAt(folder, "input_", i);
    proto.mutable_initializer()->rbegin()->set_name(proto.input(i).name());
    // Older cases hold bfloat16 values as uint16.
    proto.mutable_initializer()->rbegin()->set_data_type(
        proto.input(i).type().tensor_type().elem_type());
  }
  const Graph graph = must(importBytes(model.SerializeAsString()));
  const auto shapes = inferShapes(graph, {}, {.ignoreStoredShapes = true});
  ASSERT_EQ(errorOf(shapes), "ok");
  for (const Node& node : graph.nodes) {
    if (node.isImplicit || !node.domain.empty()) continue;
    tally.types.insert(node.type);
    if (!hasShapeRule("", node.type)) tally.typesWithoutRule.insert(node.type);
  }
  for (int i = 0; i < proto.output_size(); ++i) {
    if (!proto.output(i).type().has_tensor_type()) continue;
    const onnx::TensorProto expected = tensorAt(folder, "output_", i);
    const TensorId id = graph.subgraphs[kRoot].outputs[i];
    const TensorFacts& facts = shapes->tensors[id];
    ++tally.outputs;
    tally.resolved += facts.isStatic() ? 1 : 0;
    EXPECT_EQ(nameOf(facts.type),
              nameOf(onnxDataType(proto.output(i).type().tensor_type().elem_type())))
        << "output " << i;
    if (!facts.dims) continue;
    ASSERT_EQ(facts.dims->size(), expected.dims_size())
        << "output " << i << " is " << shapes->shapeText(id);
    for (int axis = 0; axis < expected.dims_size(); ++axis) {
      EXPECT_EQ((*facts.dims)[axis].constant().value_or(expected.dims(axis)), expected.dims(axis))
          << "output " << i;
    }
  }
}

TEST(OnnxNodeCases, NoOutputShapeIsWrong) {
  if (!fs::exists(casesFolder())) GTEST_SKIP() << "no " << casesFolder();
  for (const bool inputsAreConstant : {false, true}) {
    Tally tally;
    for (const auto& folder : fs::directory_iterator(casesFolder())) {
      SCOPED_TRACE(folder.path().filename());
      checkCase(folder.path(), inputsAreConstant, tally);
    }
    std::cout << tally.resolved << " of " << tally.outputs << " outputs resolved, with inputs "
              << (inputsAreConstant ? "constant" : "free") << "; " << tally.types.size()
              << " operators\n";
    EXPECT_THAT(tally.typesWithoutRule, IsEmpty());
    EXPECT_GE(100 * tally.resolved, (inputsAreConstant ? 95 : 70) * tally.outputs);
  }
}

TEST(OnnxNodeCases, EveryStandardOperatorHasARule) {
  constexpr int kLatestKnownOpset = 27;
  const auto schemas = onnx::OpSchemaRegistry::get_all_schemas_with_history();
  ASSERT_FALSE(schemas.empty());
  for (const onnx::OpSchema& schema : schemas) {
    if (!schema.domain().empty() || schema.SinceVersion() > kLatestKnownOpset) continue;
    EXPECT_TRUE(hasShapeRule("", schema.Name())) << schema.Name();
  }
}

}  // namespace
}  // namespace tilescope
