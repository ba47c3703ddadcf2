#include "graph/extract.h"
#include "support/support.h"

namespace tilescope {
namespace {

std::string ints(const char* name, const std::string& values) {
  return std::string(name) + " = Constant<value_ints=[" + values + "]>() ";
}

std::string integer(const char* name, int64_t value) {
  return std::string(name) + " = Constant<value_int=" + std::to_string(value) + ">() ";
}

std::string model(const std::string& inputs, const std::string& body, int opset = 18) {
  return onnxBytes("g (" + inputs + ") => (float y) {" + body + "}", opset);
}

struct Case {
  const char* name;
  std::string inputs, body;
  const char* shape;
  int opset = 18;
};

void check(std::initializer_list<Case> cases) {
  for (const Case& c : cases) {
    SCOPED_TRACE(c.name);
    const Analysis analysis = analyse(model(c.inputs, c.body, c.opset));
    EXPECT_EQ(shapeOf(analysis, "y"), c.shape);
    EXPECT_THAT(analysis.shapes().faults, IsEmpty());
  }
}

TEST(Inference, GivesSizesAsExpressions) {
  check({
      {"never guessed", "float[n,8] x", ints("s", "-1,4") + "y = Reshape(x, s)", "[2*n, 4]"},
      {"same bits", "float[n,8] x", "y = BitCast<to=6>(x)", "[n, 8]"},
      {"0 copies", "float[n,6,4] x", ints("s", "0,-1") + "y = Reshape(x, s)", "[n, 24]"},
      {"cache", "float[b,past] a, float[b,seq] x", "y = Concat<axis=-1>(a, x)", "[b, past+seq]"},
      {"stride", "float[n,3,h,w] x, float[8,3,32,32] k", "y = Conv<strides=[32,32]>(x, k)",
       "[n, 8, h/32, w/32]"},
      {"same", "float[1,3,h] x, float[8,3,3] k",
       "y = Conv<strides=[2], auto_pad=\"SAME_UPPER\">(x, k)", "[1, 8, (h+1)/2]"},
      {"ceil mode", "float[1,1,h] x", "y = MaxPool<kernel_shape=[3], strides=[2], ceil_mode=1>(x)",
       "[1, 1, h/2]"},
      {"transposed", "float[1,4,h] x, float[4,2,2] k", "y = ConvTranspose<strides=[2]>(x, k)",
       "[1, 2, 2*h]"},
      {"either stretches", "float[a] x, float[b] z", "y = Add(x, z)", "[max(a,b)]"},
      {"number wins", "float[a] x, float[5] z", "y = Add(x, z)", "[5]"},
      {"clamped", "float[n] x", ints("a", "0") + ints("b", "512") + "y = Slice(x, a, b)",
       "[min(512,n)]"},
      {"reversed", "float[n] x",
       ints("a", "-1") + ints("b", "-9223372036854775807") + ints("c", "0") +
           "y = Slice(x, a, b, c, a)",
       "[n]"},
      {"scale", "float[1,h] x", "s = Constant<value_floats=[1.0,0.5]>() y = Resize(x, _, s)",
       "[1, h/2]"},
      {"einsum", "float[b,i,k] x, float[k,j] z", "y = Einsum<equation=\"...ik,kj->...ij\">(x, z)",
       "[b, i, j]"},
      {"short last part", "float[7] x", "a, b, y = Split<num_outputs=3>(x)", "[1]"},
      {"old attributes", "float[n,1,4] x",
       "a = Squeeze<axes=[1]>(x) y = Slice<starts=[1], ends=[3], axes=[1]>(a)", "[n, 2]", 7},
      {"rank undecided", "float[n,1] x", "y = Squeeze(x)", "?"},
  });
}

TEST(Inference, FollowsSmallValues) {
  const std::string n =
      "s = Shape(x) " + integer("zero", 0) + integer("one", 1) + "n = Gather(s, zero) ";
  check({
      {"range", "float[n,4] x", n + "y = Range(one, n, one)", "[n-1]"},
      {"expand", "float[n,4] x, float[1,3] z",
       ints("a", "0") + ints("m", "-1") + n + "u = Unsqueeze(n, a) t = Concat<axis=0>(u, m) " +
           "e = Equal(t, m) w = Where(e, one, t) y = Expand(z, w)",
       "[n, 3]"},
      {"through floats", "float[h] x",
       "s = Shape(x) f = Cast<to=1>(s) k = Constant<value_float=32.0>() d = Div(f, k) c = Ceil(d) "
       "m = Mul(c, k) i = Cast<to=7>(m) y = ConstantOfShape(i)",
       "[32*((h+31)/32)]"},
      {"product", "float[a,b] x", "s = Shape(x) p = ReduceProd(s) y = Reshape(x, p)", "[a*b]"},
      {"sequence", "float[3,n] x",
       integer("i", -1) + "q = SplitToSequence<keepdims=0>(x) y = SequenceAt(q, i)", "[n]"},
  });
}

TEST(Inference, HidesASizeThatFloatRoundingDecides) {
  const std::string bytes = model("float[h] x",
                                  "s = Shape(x) f = Cast<to=1>(s) r = Reciprocal(f) k = "
                                  "Constant<value_float=224.0>() a = Mul(r, k) "
                                  "o = Constant<value_float=1.0>() g = Add(f, o) b = Mul(a, g) i = "
                                  "Cast<to=7>(b) y = ConstantOfShape(i)");
  EXPECT_EQ(shapeOf(analyse(bytes), "y"), "[?]");
  EXPECT_EQ(shapeOf(analyse(bytes, withDims({"h=64"})), "y"), "[227]");
}

TEST(Inference, EntersControlFlow) {
  const std::string branches =
      "y = If<then_branch = t () => (float p) { p = Concat<axis=0>(x, x) }, "
      "else_branch = e () => (float q) { q = Identity(x) }>(c)";
  const std::string doubling =
      "<body = b (int64 i, bool go, float v) => (bool on, float w, float each) "
      "{ on = Identity(go) w = Concat<axis=0>(v, v) each = Identity(x) }>";
  check({
      {"decided", "float[n] x", "c = Constant<value = bool {1}>() " + branches, "[2*n]"},
      {"by data", "float[n] x, bool c", branches, "[if_1]"},
      {"unrolled", "float[n] x", integer("m", 3) + "y, z = Loop" + doubling + "(m, _, x)", "[8*n]"},
      {"stacked", "float[n] x", "m = Size(x) z, y = Loop" + doubling + "(m, _, x)", "[n, n]"},
      {"scan", "float[4] s, float[t,4] x",
       "z, y = Scan<num_scan_inputs=1, body = b (float a, float e) => (float c, float o) { c = "
       "Add(a, e) o = Concat<axis=0>(c, c) }>(s, x)",
       "[t, 8]"},
  });
}

TEST(Inference, KnowsOperatorsThatKeepAState) {
  const std::string grouped = "float[b,s,32] q, float[b,s,8] k, float[b,s,6] v";
  const std::string attention = " = LinearAttention<q_num_heads=8, kv_num_heads=2>(q, k, v)";
  const std::string signal = "float[b,8,s] x, float[8,1,4] w";
  check({
      {"grouped queries", grouped, "y, state" + attention, "[b, s, 24]"},
      {"their state", grouped, "o, y" + attention, "[b, 2, 4, 3]"},
      {"more value heads", "float[b,s,8] q, float[b,s,18] v",
       "o, p, y = LinearAttention<q_num_heads=2, kv_num_heads=2, v_num_heads=6>(q, q, v)",
       "[b, s, 6, 4, 3]"},
      {"causal", signal, "y, state = CausalConvWithState(x, w)", "[b, 8, s]"},
      {"its history", signal, "o, y = CausalConvWithState<dilation=2>(x, w)", "[b, 8, 6]"},
  });
}

TEST(Inference, KnowsOnnxRuntimesOperators) {
  check({
      {"attention",
       "float[b,s,16] x, float[16,48] w, float[48] c, int32[b] m, float[2,b,4,p,4] past",
       "o, y = com.microsoft.Attention<num_heads=4>(x, w, c, m, past)", "[2, b, 4, p+s, 4]"},
      {"multi-head", "float[b,s,16] q, float[b,t,16] k, float[b,t,32] v",
       "y = com.microsoft.MultiHeadAttention<num_heads=4>(q, k, v)", "[b, s, 32]"},
      {"packed groups", "float[b,s,64] q",
       "y = com.microsoft.GroupQueryAttention<num_heads=4, kv_num_heads=2>(q)", "[b, s, 32]"},
      {"embedding", "int32[b,s] i, int32[b,s] t, float[99,16] w",
       "y, m = com.microsoft.EmbedLayerNormalization(i, t, w)", "[b, s, 16]"},
      {"skip", "float[b,16] x", "o, m, v, y = com.microsoft.SkipLayerNormalization(x, x)",
       "[b, 16]"},
      {"4-bit", "float[b,16] x, uint8[8,1,8] w", "y = com.microsoft.MatMulNBits<K=16, N=8>(x, w)",
       "[b, 8]"},
      {"fused", "float[b,4,m] x, float[n,4] w",
       "y = com.microsoft.FusedMatMul<transA=1, transB=1>(x, w)", "[b, m, n]"},
  });
}

TEST(Inference, KeepsDataDependentApartFromNotInferred) {
  const Analysis analysis = analyse(
      model("float[4,4] x", "z = NonZero(x) t = Transpose(z) u = acme.Mystery(x) y = Relu(u)"));
  const Shapes& shapes = analysis.shapes();
  EXPECT_EQ(shapeOf(analysis, "t"), "[nonzero_1, 2]");
  EXPECT_EQ(shapes.symbols.at("nonzero_1").kind, SymbolInfo::Kind::DataDependent);
  EXPECT_EQ(analysis.graph().nodes[shapes.symbols.at("nonzero_1").node].type, "NonZero");
  EXPECT_EQ(shapeOf(analysis, "y"), "?");
  EXPECT_TRUE(shapes.isNotInferred(analysis.graph().subgraphs[kRoot].outputs[0]));
  EXPECT_THAT(namesPlaced(analysis, Placement::Dynamic), Contains("Relu_y"));
}

TEST(Inference, StoredShapesOnlyFillGaps) {
  const std::string bytes = onnxBytes(
      "g (float[n,4] x) => (float y) <float[n,9] u, float[7,7] r> { u = acme.Mystery(x) r = "
      "Relu(x) y = Relu(u) }");
  const Analysis analysis = analyse(bytes, withDims({"n=3"}));
  EXPECT_EQ(shapeOf(analysis, "y"), "[3, 9]");
  EXPECT_EQ(shapeOf(analysis, "r"), "[3, 4]");
  EXPECT_EQ(shapeOf(analyse(bytes, {.ignoreStoredShapes = true}), "y"), "?");
}

TEST(Binding, TakesNamesAndWholeInputs) {
  const Analysis free = analyse(model("float[n,?,3] x, float[n] z", "y = Relu(x)"));
  const auto bound = [&](const char* shapes) -> std::string {
    Settings settings;
    const auto next =
        settings.binding.addInputShapes(shapes).and_then([&] { return free.with(settings); });
    return next ? shapeOf(*next, "y") + shapeOf(*next, "z") : errorOf(next);
  };
  EXPECT_EQ(bound(""), "[n, x_1, 3][n]");
  EXPECT_EQ(bound(" x: 2, 5, 3 ;"), "[2, 5, 3][2]");
  EXPECT_EQ(bound("x:1~8,-1,-1"), "[n, x_1, x_2][n]");
  EXPECT_THAT(bound("x:2,5,4"), HasSubstr("fixes axis 2 of the input x at 3, not 4"));
  EXPECT_EQ(bound("x:2,5,3;z:4"), "[2, 5, 3][4]") << "a name is only a hint";
  EXPECT_THAT(bound("x:2"), HasSubstr("has 3 dimensions, not 1"));
  EXPECT_THAT(bound("w:2"), HasSubstr("the inputs are: x, z"));
  EXPECT_THAT(bound("x:8~1,1,3"), HasSubstr("'8~1' is not a size"));
  EXPECT_THAT(errorOf(free.with(withDims({"m=1"}))), HasSubstr("the model has: n, x_1"));
}

TEST(Binding, ThatContradictsTheModelNamesTheNode) {
  const Analysis free = analyse(model("float[n,3] x", ints("s", "-1,4") + "y = Reshape(x, s)"));
  EXPECT_THAT(errorOf(free.with(withDims({"n=5"}))),
              HasSubstr("node Reshape_y (Reshape): [5, 3] cannot be reshaped to [-1, 4]"));
}

TEST(Binding, IsNotBlamedForAFaultOfTheModel) {
  const Analysis analysis =
      analyse(model("float[n,3] x, float[4] z", "y = Add(x, z)"), withDims({"n=2"}));
  EXPECT_EQ(shapeOf(analysis, "y"), "?");
  EXPECT_THAT(analysis.shapes().warnings.at(0).text(), HasSubstr("node Add_y"));
}

TEST(Extract, GivesNeighbourhoodsAndPaths) {
  const Graph graph =
      must(importBytes(geDump("a Data | b Op a | c Op b | side Op b | d Op c ^a | e Op d")));
  const auto id = [&](const char* name) { return must(graph.findNode(name)); };
  EXPECT_THAT(namesOf(graph, neighbourhood(graph, id("c"), 1)), ElementsAre("b", "c", "d"));
  EXPECT_THAT(namesOf(graph, must(nodesBetween(graph, id("d"), id("a")))),
              ElementsAre("a", "b", "c", "d"));
  EXPECT_THAT(errorOf(nodesBetween(graph, id("side"), id("e"))),
              HasSubstr("no path joins side and e"));
}

}  // namespace
}  // namespace tilescope
