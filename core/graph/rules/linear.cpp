// Matrix products, and the layers that are built from them.

#include <algorithm>
#include <map>

#include "base/text.h"
#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

void gemm(Context& c) {
  const int64_t a = c.integer("transA", 0) != 0 ? 1 : 0;
  const int64_t b = c.integer("transB", 0) != 0 ? 1 : 0;
  const size_t right = c.node().type == "QGemm" ? 3 : 1;
  sameSize(c.dim(0, 1 - a), c.dim(right, b));
  c.setDims({c.dim(0, a), c.dim(right, 1 - b)});
}

/// The sizes of an Einsum's letters; '.' stands for the axes of the ellipsis.
class EinsumLabels {
 public:
  void read(const std::string& term, const Dims& dims) {
    const bool hasEllipsis = term.find('.') != std::string::npos;
    require(hasEllipsis ? dims.size() + 1 >= term.size() : dims.size() == term.size(),
            "the term '{}' does not fit a rank of {}", term, dims.size());
    size_t axis = 0;
    for (const char label : term) {
      const size_t width = label == '.' ? dims.size() + 1 - term.size() : 1;
      sizes_[label] = broadcast(sizes_[label], slice(dims, axis, axis + width));
      ++uses_[label];
      axis += width;
    }
  }

  /// The ellipsis, then the letters that appear once, in alphabetical order.
  std::string implicitOutput() const {
    std::string term;
    for (const auto& [label, uses] : uses_) {
      if (label == '.' || uses == 1) term += label;
    }
    return term;
  }

  Dims dimsOf(const std::string& term) {
    Dims dims;
    for (const char label : term) dims = joined(std::move(dims), sizes_[label]);
    return dims;
  }

 private:
  std::map<char, Dims> sizes_;
  std::map<char, int> uses_;
};

void einsum(Context& c) {
  std::string equation(c.text("equation"));
  std::erase(equation, ' ');
  const auto bothDots = [](char a, char b) { return a == '.' && b == '.'; };
  equation.erase(std::unique(equation.begin(), equation.end(), bothDots), equation.end());
  const size_t arrow = equation.find("->");
  const auto terms = splitAt(std::string_view(equation).substr(0, arrow), ",");
  require(terms.size() == c.inputCount(), "the equation does not match the number of inputs");
  EinsumLabels labels;
  for (size_t i = 0; i < terms.size(); ++i) labels.read(std::string(terms[i]), c.dims(i));
  c.setDims(labels.dimsOf(arrow == std::string::npos ? labels.implicitOutput()
                                                     : equation.substr(arrow + 2)));
}

void recurrent(Context& c) {
  const bool batchFirst = c.integer("layout", 0) != 0;
  const Expr steps = c.dim(0, batchFirst ? 1 : 0);
  const Expr batch = c.dim(0, batchFirst ? 0 : 1);
  const Expr directions = c.text("direction") == "bidirectional" ? 2 : 1;
  const Expr hidden = c.hasAttribute("hidden_size") ? c.integer("hidden_size") : c.dim(2, -1);
  c.setDims(batchFirst ? Dims{batch, steps, directions, hidden}
                       : Dims{steps, directions, batch, hidden});
  for (const size_t i : {1, 2}) {
    c.setDims(batchFirst ? Dims{batch, directions, hidden} : Dims{directions, batch, hidden}, i);
  }
}

void attention(Context& c) {
  // Inputs of rank 3 hold their heads in the last axis.
  const bool isPacked = c.dims(0, 3).size() == 3;
  const Expr batch = c.dim(0, 0);
  const Expr heads = isPacked ? c.integer("q_num_heads") : c.dim(0, 1);
  const Expr keyHeads = isPacked ? c.integer("kv_num_heads") : c.dim(1, 1);
  const auto headSize = [&](size_t input) {
    return divideEvenly(c.dim(input, -1), isPacked ? keyHeads : 1);
  };
  const Expr steps = c.dim(0, -2);
  const Expr total = c.dim(1, -2) + (c.has(4) ? c.dim(4, 2) : 0);
  c.setDims(isPacked ? Dims{batch, steps, heads * headSize(2)}
                     : Dims{batch, heads, steps, headSize(2)});
  c.setDims({batch, keyHeads, total, headSize(1)}, 1);
  c.setOutput(2, c.input(2).type, {batch, keyHeads, total, headSize(2)});
  c.setDims({batch, heads, steps, total}, 3);
}

void linearAttention(Context& c) {
  const Expr batch = c.dim(0, 0);
  const Expr steps = c.dim(0, 1);
  const int64_t keyHeads = c.integer("kv_num_heads");
  const bool hasValueHeads = c.integer("v_num_heads", 0) > 0;
  const int64_t valueHeads = hasValueHeads ? c.integer("v_num_heads") : keyHeads;
  const Expr keySize = divideEvenly(c.dim(1, -1), keyHeads);
  const Expr valueSize = divideEvenly(c.dim(2, -1), valueHeads);
  c.setDims({batch, steps, valueSize * (hasValueHeads ? valueHeads : c.integer("q_num_heads"))});
  const DataType stateType = c.input(c.has(3) ? 3 : 0).type;
  c.setOutput(1, stateType, {batch, valueHeads, keySize, valueSize});
  c.setOutput(2, stateType, {batch, steps, valueHeads, keySize, valueSize});
}

Dims matMulDims(Dims a, Dims b) {
  const bool leftIsVector = a.size() == 1;
  const bool rightIsVector = b.size() == 1;
  if (leftIsVector) a.insert(a.begin(), 1);
  if (rightIsVector) b.emplace_back(1);
  sameSize(a.back(), b[b.size() - 2]);
  Dims dims = broadcast(slice(a, 0, a.size() - 2), slice(b, 0, b.size() - 2));
  if (!leftIsVector) dims.push_back(a[a.size() - 2]);
  if (!rightIsVector) dims.push_back(b.back());
  return dims;
}

/// ONNX Runtime's fused forms transpose an operand on the way in.
Dims operand(const Context& c, size_t input, const std::string& letter) {
  Dims dims = c.dims(input, 1);
  if (dims.size() < 2) return dims;
  if (c.integer("transBatch" + letter, 0) != 0) {
    std::rotate(dims.begin(), dims.begin() + 1, dims.end() - 1);
  }
  if (c.integer("trans" + letter, 0) != 0) std::swap(dims.back(), dims[dims.size() - 2]);
  return dims;
}

}  // namespace

ShapeRule matMulOf(size_t left, size_t right) {
  return [=](Context& c) { c.setDims(matMulDims(operand(c, left, "A"), operand(c, right, "B"))); };
}

void addLinearRules(RuleTable& table) {
  table.add("MatMul", matMulOf(0, 1));
  table.add("MatMulInteger", matMulOf(0, 1), kInt32);
  table.add("QLinearMatMul", matMulOf(0, 3), {.likeInput = 7});
  table.add("Gemm", gemm);
  table.add("Einsum", einsum);
  table.add("GRU LSTM RNN", recurrent);
  table.add("Attention", attention);
  table.add("LinearAttention", linearAttention);
  table.setDomain("com.microsoft");
  table.add("FusedGemm", gemm);
  table.add("QGemm",
            [](Context& c) {
              if (!c.has(8)) c.output().type = DataType::Float32;
              gemm(c);
            },
            {.likeInput = 8});
  table.add("DynamicQuantizeLSTM", recurrent);
}

}  // namespace tilescope::rules
