// Dimensions whose names say something, and sizes that a binding decides.

#include <fmt/format.h>
#include <onnx/onnx_pb.h>

#include "base/text.h"
#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

/// ONNX's syntax takes only identifiers, so dimensions called `named` get `name` afterwards.
std::string modelWith(const std::string& name, const std::string& graph) {
  onnx::ModelProto model = onnxModel(graph);
  for (auto& input : *model.mutable_graph()->mutable_input()) {
    for (auto& dim : *input.mutable_type()->mutable_tensor_type()->mutable_shape()->mutable_dim()) {
      if (dim.dim_param() == "named") dim.set_dim_param(name);
    }
  }
  return model.SerializeAsString();
}

std::string decoder(const std::string& maskLength) {
  return modelWith(maskLength,
                   "g (float[seq] x, float[past] p, float[named] m) => (float y) { k = Concat<axis "
                   "= 0>(p, x) y = Mul(k, m) }");
}

Settings withShapes(const std::string& shapes) { return {.binding = must(parseBinding(shapes))}; }

TEST(DimensionNames, ThatAreExpressionsFollowTheOthers) {
  EXPECT_EQ(shapeOf(analyse(decoder("past + seq"), withDims({"past=5", "seq=2"})), "m"), "[7]");
  EXPECT_EQ(shapeOf(analyse(decoder("past + seq")), "m"), "[past+seq]");
  EXPECT_EQ(analyse(decoder("past + seq")).causes().all().size(), 2);
  const auto sizeOf = [](const char* name) {
    return shapeOf(analyse(modelWith(name, "g (float[named] x) => (float y) { y = Relu(x) }"),
                           withDims({"h=5"})),
                   "y");
  };
  EXPECT_EQ(sizeOf("32*h"), "[160]");
  EXPECT_EQ(sizeOf("(h//2) + 1"), "[3]");
}

TEST(DimensionNames, AreOnlyHints) {
  EXPECT_EQ(shapeOf(analyse(decoder("past + 1"), withShapes("x:4;p:5;m:9")), "y"), "[9]");
  EXPECT_EQ(shapeOf(analyse(decoder("past + 1"), withDims({"seq=4", "past=5", "past + 1=9"})), "y"),
            "[9]");
  EXPECT_THAT(
      analyse(decoder("past + 1"), withDims({"seq=4", "past=5"})).shapes().warnings.at(0).text(),
      HasSubstr("'past + 1' stays free"));
  EXPECT_EQ(shapeOf(analyse(decoder("seq"), withShapes("x:4;p:5;m:9")), "y"), "[9]");
}

TEST(DimensionNames, ThatArePlaceholdersTieNothing) {
  for (const char* name : {"*", "unk"}) {
    const std::string model =
        modelWith(name, "g (float[named,named] x) => (float y) { y = Relu(x) }");
    EXPECT_EQ(shapeOf(analyse(model, withShapes("x:2,-1")), "y"), "[2, x_1]");
    EXPECT_EQ(shapeOf(analyse(model, withShapes(std::string(name) + "=3")), "y"), "[3, 3]");
    EXPECT_EQ(analyse(model, {.assumptions = {.removedCauses = {std::string("dim:") + name}}})
                  .partition()
                  .staticShare(),
              1);
  }
}

TEST(Binding, IsRefusedIfAnIndexLeavesItsTensor) {
  const Analysis free = analyse(
      onnxBytes(R"(g (float[n] x, float[m] table) => (float y) <int64 zero = {0}, int64 one = {1}> {
      n = Size(x) at = Range(zero, n, one) next = Add(at, one) y = Gather(table, next) })"));
  EXPECT_THAT(errorOf(free.with(withDims({"n=8", "m=8"}))), HasSubstr("index 8 is outside"));
  EXPECT_THAT(errorOf(free.with(withDims({"n=5000", "m=5000"}))),
              HasSubstr("index 5000 is outside"));
  EXPECT_EQ(errorOf(free.with(withDims({"n=5000", "m=5001"}))), "ok");
}

TEST(Binding, WarnsOfABranchThatDataMayChooseButThatCannotRun) {
  const Analysis analysis =
      analyse(onnxBytes(R"(g (float[n] x, bool c, float[8] wide, float[4] narrow) => (float y) {
      y = If<then_branch = t () => (float p) { p = Add(x, wide) }, else_branch = e () => (float q) { q = Add(x, narrow) }>(c) })"),
              withDims({"n=8"}));
  EXPECT_THAT(analysis.shapes().warnings.at(0).text(), HasSubstr("else_branch of If_y cannot run"));
}

TEST(Binding, AppliesToWhicheverFileOfADiffHasTheDimension) {
  const TempFolder folder;
  const std::string free =
      folder.write("free.onnx", onnxBytes("g (float[n] x) => (float y) { y = Relu(x) }"));
  const std::string fixed =
      folder.write("fixed.onnx", onnxBytes("g (float[4] x) => (float y) { y = Relu(x) }"));
  EXPECT_EQ(command({"diff", free, fixed, "--dim", "n=4", "--exit-code"}).status, 0);
  EXPECT_EQ(command({"diff", fixed, free, "--dim", "n=4", "--exit-code"}).status, 0);
  EXPECT_THAT(command({"diff", free, fixed, "--dim", "m=4"}).err,
              HasSubstr("no free dimension 'm'"));
}

// The sizes below are those that ONNX Runtime gives.

TEST(Sizes, OfALoopFollowItsCountersDeclaredRank) {
  onnx::ModelProto model =
      onnxModel(R"(g (float[5,8] x, int64 unused) => (float y) <int64 n = {5}, bool c = {1}> {
      y = Loop<body = b (int64[1] i, bool ci) => (bool co, float row) { co = Identity(ci) row = Gather(x, i) }>(n, c) })");
  EXPECT_EQ(shapeOf(analyse(model.SerializeAsString()), "y"), "[5, 1, 8]");
}

TEST(Sizes, OfARangeOfFloatsAreWorkedOutInDoubles) {
  EXPECT_EQ(shapeOf(analyse(onnxBytes("g () => (float y) <float a = {0}, float b = {1}, float d = "
                                      "{0.01}> { y = Range(a, b, d) }")),
                    "y"),
            "[101]");
}

TEST(Sizes, OfGroupQueryAttentionsScores) {
  const Analysis analysis = analyse(onnxBytes(
      R"(g (float[1,1,32] q, float[1,1,16] k, float[1,1,5,16] p, int32[1] l) => (float qk) <int32 t = {6}> {
      y, k2, v2, qk = com.microsoft.GroupQueryAttention<kv_num_heads = 1, num_heads = 2>(q, k, k, p, p, l, t) })"));
  EXPECT_EQ(shapeOf(analysis, "qk"), "[1, 2, 1, 6]");
}

TEST(Sizes, OfNonZeroOfAConstantAreNeverCalledDataDependent) {
  const auto analyseWindow = [](int length) {
    std::vector<int64_t> window(length, 1);
    window.front() = 0;
    return analyse(
        onnxBytes(fmt::format("g () => (int64 y) <float[{}] w = {{{}}}, float tiny = {{0.5}}> {{ k "
                              "= Greater(w, tiny) y = NonZero(k) }}",
                              length, join(window, ", "))));
  };
  EXPECT_EQ(shapeOf(analyseWindow(400), "y"), "[1, 399]");
  EXPECT_THAT(analyseWindow(3000).causes().all().at(0).description().text(),
              HasSubstr("a constant that was not read"));
}

TEST(Workloads, LeaveOutTheAdditionOfAScalar) {
  const TempFolder folder;
  const std::string model =
      folder.write("m.onnx", onnxBytes("g (float[n,64] x, float[64] b) => (float y) <float one = "
                                       "{1}> { a = Add(x, one) y = Add(a, b) }"));
  const auto found = command({"workloads", model, "--dim", "n=8", "--json"}).json()["workloads"];
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["nodes"][0], "Add_y");
}

}  // namespace
}  // namespace tilescope
