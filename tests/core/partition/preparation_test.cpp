// What GE makes of an ONNX graph before it cuts.

#include <nlohmann/json.hpp>

#include "analysis/compare.h"
#include "analysis/partition_diff.h"
#include "export/ge_export.h"
#include "support/support.h"

namespace tilescope {
namespace {

/// The graph has `x`, and the constants `flat`, `same` and `square` for shapes of it.
Analysis cut(const std::string& outputs, const std::string& nodes, const Settings& settings = {}) {
  const Analysis analysis = analyse(
      onnxBytes("g (float[8,8] x, int64[2] k) => (" + outputs +
                ") <int64[1] flat = {64}, int64[1] same = {64}, int64[2] square = {8, 8}> {" +
                nodes + "}"),
      settings);
  const Analysis back = analyse(must(makeGeDump(analysis)), {}, "ge_proto_00000002_After_DSP.txt");
  if (!analysis.partition().clusters.empty()) {
    EXPECT_THAT(must(checkAgainstGe(analysis, back)), IsEmpty());
  }
  return analysis;
}

std::set<std::string> workOf(const Analysis& analysis) {
  std::set<std::string> names = namesPlaced(analysis, Placement::Static);
  names.merge(namesPlaced(analysis, Placement::Dynamic));
  return names;
}

TEST(Preparation, RemovesCopiesAndDeadNodes) {
  const Analysis analysis = cut("int64 y",
                                "a = Identity(x) b = Dropout(a) c = Identity(b) d = Relu(c) e = "
                                "Relu(d) y = NonZero(e) dead = Abs(e)");
  EXPECT_THAT(namesPlaced(analysis, Placement::Dynamic),
              ElementsAre("NonZero_y", "Relu_d", "Relu_e"));
  EXPECT_THAT(namesPlaced(analysis, Placement::Static), IsEmpty());
  EXPECT_THAT(workOf(cut("float y", "y = Identity(x)")), ElementsAre("Identity_y"));
}

TEST(Preparation, MergesEqualNodesButNotRandomOnes) {
  EXPECT_THAT(
      workOf(
          cut("float y",
              "a = Reshape(x, flat) b = Reshape(x, same) c = Relu(a) d = Relu(b) y = Add(c, d)")),
      ElementsAre("Add_y", "Relu_c", "Reshape_a"));
  EXPECT_EQ(
      workOf(cut("float y", "a = Softmax<axis = 0>(x) b = Softmax<axis = 1>(x) y = Add(a, b)"))
          .size(),
      3);
  EXPECT_EQ(workOf(cut("float y", "a = RandomNormalLike(x) b = RandomNormalLike(x) y = Add(a, b)"))
                .size(),
            3);
}

TEST(Preparation, KeepsOneReshapeOnEachEdgeWhoseEndsDiffer) {
  EXPECT_THAT(workOf(cut("float y", "a = Reshape(x, flat) b = Reshape(a, square) y = Relu(b)")),
              ElementsAre("Relu_y"));
  EXPECT_THAT(workOf(cut("float y", "a = Reshape(x, square) b = Reshape(a, flat) y = Relu(b)")),
              ElementsAre("Relu_y", "Reshape_b"));
  const std::string shared = "a = Relu(x) b = Reshape(a, flat) y = NonZero(b) z = Unique(b)";
  EXPECT_THAT(namesPlaced(cut("int64 y, float z", shared), Placement::Static), IsEmpty());
  EXPECT_THAT(namesPlaced(cut("int64 y, float z, float w", shared + " w = Unique<sorted = 0>(b)"),
                          Placement::Static),
              ElementsAre("Relu_a", "Reshape_b"));
}

TEST(Preparation, AValueThatShapesNeedMakesAllAfterItDynamic) {
  const Analysis analysis =
      cut("float y", "a = Expand(x, k) b = Relu(a) c = Abs(b) d = Neg(c) y = Exp(d)",
          withOptions({{"tiling_sink_ops", "Expand"}}));
  EXPECT_THAT(namesPlaced(analysis, Placement::Static), IsEmpty());
  EXPECT_EQ(shapeOf(analysis, "y"), "[8, 8]");
}

TEST(Preparation, AValueThatTilingNeedsMakesItsNodeAloneDynamic) {
  const Analysis analysis = cut("float y",
                                "n = ReduceSum<keepdims = 0>(k) a = Trilu(x, n) b = Relu(a) c = "
                                "Abs(b) d = Neg(c) y = Exp(d)");
  EXPECT_THAT(namesPlaced(analysis, Placement::Dynamic), ElementsAre("ReduceSum_n", "Trilu_a"));
}

TEST(Traits, AgreeWithCannsRegistrations) {
  TS_NEED_SHARED();
  const Json facts = must(parseJson(contentOf(sharedFolder() / "spec/operator-facts.json")));
  const auto inputs = [](const Json& row, const char* key) {
    return row.value(key, Json()).is_null() ? std::vector<int64_t>() : integersOf(row[key]);
  };
  for (const auto& [type, row] : facts["onnx"].items()) {
    Node node;
    node.type = type;
    const OperatorTraits& traits = TraitTable::builtin().of({}, node);
    EXPECT_EQ(traits.geType.empty() ? type : traits.geType, row["ge_type"].get<std::string>());
    EXPECT_EQ(traits.shapeValueInputs, inputs(row, "shape_value_inputs")) << type;
    EXPECT_EQ(traits.valueInputs, inputs(row, "tiling_value_inputs")) << type;
    EXPECT_EQ(traits.isDataDependent, row.value("data_dependent_output", Json()) == true) << type;
  }
}

}  // namespace
}  // namespace tilescope
