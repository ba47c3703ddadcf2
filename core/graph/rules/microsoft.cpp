// The fused operators that ONNX Runtime's optimisers and quantisers write.

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

void setLastDim(Context& c, const Expr& size) {
  Dims dims = c.dims(0, 1);
  dims.back() = size;
  c.setDims(std::move(dims));
}

/// The length of a key cache after this step; one that is shared is allocated in full.
Expr cacheLength(const Context& c, size_t past, int64_t axis, const Expr& added) {
  if (!c.has(past)) return added;
  return c.dim(past, axis) + (c.integer("past_present_share_buffer", 0) != 0 ? 0 : added);
}

ShapeRule attentionWithPast(size_t past) {
  return [past](Context& c) {
    const Ints widths = c.integers("qkv_hidden_sizes");
    const Expr hidden = widths.size() == 3 ? widths[2] : floorDiv(c.dim(1, 1), 3);
    const Expr heads = c.integer("num_heads");
    c.setDims({c.dim(0, 0), c.dim(0, 1), hidden});
    c.setDims(
        {2, c.dim(0, 0), heads, cacheLength(c, past, 3, c.dim(0, 1)), floorDiv(hidden, heads)}, 1);
  };
}

void multiHeadAttention(Context& c) {
  const Expr heads = c.integer("num_heads");
  const Expr batch = c.dim(0, 0);
  const Expr queryWidth = c.dims(0).size() == 5 ? c.dim(0, 2) * c.dim(0, 4) : c.dim(0, 2);
  const bool valueHasHeads = c.has(2) && c.dims(2).size() == 4;
  const Expr valueWidth = !c.has(2) ? queryWidth : c.dim(2, -1) * (valueHasHeads ? heads : 1);
  const Expr added = valueHasHeads ? c.dim(2, 2) : c.dim(c.has(1) ? 1 : 0, 1);
  const Expr total = c.has(8) ? c.dim(6, 2) : cacheLength(c, 6, 2, added);
  c.setDims({batch, c.dim(0, 1), valueWidth});
  c.setDims({batch, heads, total, floorDiv(queryWidth, heads)}, 1);
  c.setDims({batch, heads, total, floorDiv(valueWidth, heads)}, 2);
}

void groupQueryAttention(Context& c) {
  const Expr heads = c.integer("num_heads");
  const Expr keyHeads = c.integer("kv_num_heads");
  const Expr headSize = floorDiv(c.dim(0, 2), c.has(1) ? heads : heads + 2 * keyHeads);
  c.setDims({c.dim(0, 0), c.dim(0, 1), heads * headSize});
  const Expr total = max(c.has(3) ? c.dim(3, 2) : 0, c.scalar(6).integer());
  for (const size_t i : {1, 2}) c.setDims({c.dim(0, 0), keyHeads, total, headSize}, i);
  c.setDims({c.dim(0, 0), heads, c.dim(0, 1), c.scalar(6).integer()}, 3);
}

void embedLayerNormalization(Context& c) {
  for (const size_t i : {0, 2}) c.setDims({c.dim(0, 0), c.dim(0, 1), c.dim(2, 1)}, i);
  c.setOutput(1, DataType::Int32, {c.dim(0, 0)});
}

void skipLayerNormalization(Context& c) {
  allSameShape(c);
  Dims statistics = c.dims(0, 1);
  statistics.back() = 1;
  for (const size_t i : {1, 2}) c.setOutput(i, DataType::Float32, statistics);
}

void beamSearch(Context& c) {
  const Expr batch = c.dim(0, 0);
  const Expr sequences = c.scalar(4).integer();
  c.setDims({batch, sequences, c.scalar(1).integer()});
  c.setOutput(1, DataType::Float32, {batch, sequences});
  c.setOutput(2, DataType::Float32,
              {Expr::unknown(), batch, c.scalar(3).integer(), Expr::unknown()});
}

void relativePositionBias(Context& c) {
  c.setDims({1, c.dim(0, 1), c.scalar(1).integer(), c.scalar(2).integer()});
}

}  // namespace

void addMicrosoftRules(RuleTable& table) {
  table.setDomain("com.microsoft");
  table.add(
      "BiasAdd BiasGelu BiasSoftmax FastGelu Gelu QuickGelu GroupNorm Inverse LongformerAttention "
      "MoE QMoE RotaryEmbedding Trilu QLinearLeakyRelu QLinearSigmoid QLinearSoftmax",
      sameShape);
  table.add("SkipGroupNorm", allSameShape);
  table.add("DequantizeLinear", sameShape, {.likeInput = 1});
  table.add("QLinearAdd QLinearMul", broadcastOf({0, 3}));
  table.add("QLinearWhere", broadcastOf({0, 1, 4}), {.likeInput = 1});
  table.add("FusedMatMul TransposeMatMul DynamicQuantizeMatMul GemmFastGelu", matMulOf(0, 1));
  table.add("MatMulIntegerToFloat", matMulOf(0, 1), {.likeInput = 2});
  table.add("MatMulInteger16", matMulOf(0, 1), kInt32);
  table.add("MatMulNBits MatMulBnb4", [](Context& c) { setLastDim(c, c.integer("N")); });
  table.add("BiasSplitGelu", [](Context& c) { setLastDim(c, floorDiv(c.dim(0, -1), 2)); });
  table.add("FusedConv", convolutionOf(1));
  table.add("QLinearConv", convolutionOf(3), {.likeInput = 7});
  table.add("QLinearAveragePool", pooling);
  table.add("QLinearGlobalAveragePool", globalPooling);
  table.add("GatherND", gatherND);
  table.add("GridSample", gridSample);
  table.add("Attention DecoderMaskedSelfAttention", attentionWithPast(4));
  table.add("QAttention", attentionWithPast(8), {.likeInput = 2});
  table.add("MultiHeadAttention", multiHeadAttention);
  table.add("GroupQueryAttention", groupQueryAttention);
  table.add("RelativePositionBias", relativePositionBias);
  table.add("EmbedLayerNormalization", embedLayerNormalization, {.likeInput = 2});
  table.add("SkipLayerNormalization SkipSimplifiedLayerNormalization", skipLayerNormalization);
  table.add("BeamSearch WhisperBeamSearch", beamSearch, kInt32);
  table.add(
      "GreedySearch Sampling",
      [](Context& c) {
        c.setDims({c.dim(0, 0), c.scalar(1).integer()});
      },
      kInt32);
}

}  // namespace tilescope::rules
