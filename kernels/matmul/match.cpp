#include "kernels/matmul/match.h"

#include <algorithm>
#include <array>

#include "base/arithmetic.h"
#include "base/text.h"

namespace tilescope::matmul {
namespace {

using Shape = std::vector<int64_t>;

constexpr std::array kNodeTypes = {"MatMul",        "MatMulV2",      "MatMulV3", "BatchMatMul",
                                   "BatchMatMulV2", "BatchMatMulV3", "Gemm",     "GEMM",
                                   "FusedGemm",     "FusedMatMul"};

const Shape& plainShapeOf(const NodeView::Port& port) {
  return port.plainShape ? *port.plainShape : port.shape;
}

/// A stack of matrices, as they are multiplied.
struct Stack {
  Shape batches;
  int64_t rows, columns;

  Stack(Shape shape, bool isTransposed)
      : batches(std::move(shape)), rows(batches.end()[-2]), columns(batches.back()) {
    batches.resize(batches.size() - 2);
    if (isTransposed) std::swap(rows, columns);
  }
};

/// A profile has no attributes, so there either may be true.
std::vector<bool> transposings(const NodeView& node, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const auto found = node.attributes.find(name); found != node.attributes.end())
      return {found->second != Shape{0}};
  }
  return node.isOnnx ? std::vector{false} : std::vector{false, true};
}

/// Where several matrices of A meet one of B, their rows make one taller matrix. Any other operand
/// that is broadcast counts as if it were repeated.
Workload workloadFor(Stack a, Stack b, bool transposesA, bool transposesB) {
  const size_t rank = std::max(a.batches.size(), b.batches.size());
  for (Shape* sizes : {&a.batches, &b.batches})
    sizes->insert(sizes->begin(), rank - sizes->size(), 1);
  while (!transposesA && !b.batches.empty() && b.batches.back() == 1) {
    a.rows = saturatingMul(a.rows, a.batches.back());
    a.batches.pop_back();
    b.batches.pop_back();
  }
  int64_t batch = 1;
  for (size_t axis = 0; axis < a.batches.size(); ++axis)
    batch = saturatingMul(batch, a.batches[axis] == 1 ? b.batches[axis] : a.batches[axis]);
  Workload work{
      .op = "matmul",
      .arguments = {{"m", {a.rows}}, {"n", {b.columns}}, {"k", {a.columns}}, {"batch", {batch}}}};
  if (transposesA) work.switches.insert("trans-a");
  if (transposesB) work.switches.insert("trans-b");
  return work;
}

Result<Workload> productOf(const NodeView& node) {
  Shape left = plainShapeOf(node.inputs[0]);
  Shape right = plainShapeOf(node.inputs[1]);
  const Shape& result = plainShapeOf(node.outputs[0]);
  const bool hasVector = left.size() == 1 || right.size() == 1;
  if (left.size() == 1) left.insert(left.begin(), 1);
  if (right.size() == 1) right.push_back(1);
  // Fractals are padded, so a profile's sizes agree only when rounded up.
  const bool isPadded =
      node.inputs[0].plainShape || node.inputs[1].plainShape || node.outputs[0].plainShape;
  const auto agree = [&](int64_t x, int64_t y) {
    return x == y || (isPadded && std::min(x, y) >= 0 && ceilDiv(x, 16) == ceilDiv(y, 16));
  };
  for (const bool transposesA :
       transposings(node, {"transA", "transpose_x1", "adj_x1", "transpose_a"})) {
    for (const bool transposesB :
         transposings(node, {"transB", "transpose_x2", "adj_x2", "transpose_b"})) {
      if (std::min(left.size(), right.size()) < 2) break;
      const Stack a(left, transposesA);
      const Stack b(right, transposesB);
      const bool givesResult = hasVector || result.size() < 2 ||
                               (agree(result.end()[-2], a.rows) && agree(result.back(), b.columns));
      if (agree(a.columns, b.rows) && givesResult)
        return workloadFor(a, b, transposesA, transposesB);
    }
  }
  return fail(Errc::NotTunable, "the shapes [{}] and [{}] give no product of the shape [{}]",
              join(left, ", "), join(right, ", "), join(result, ", "));
}

}  // namespace

Result<std::vector<Match>> matchProduct(const NodeView& node) {
  if (node.inputs.size() < 2 || std::ranges::count(kNodeTypes, node.type) == 0) return {};
  if (node.hasFreeSizes) return std::vector<Match>{{Workload{.op = "matmul"}}};
  Match match{TS_TRY(productOf(node))};
  Workload& work = match.workload;
  work.type = node.inputs[0].type;
  match.isNeeded = std::ranges::none_of(work.arguments,
                                        [](const auto& size) { return size.second == Shape{0}; });
  if (node.inputs.size() > 2 && node.inputs[2].type != DataType::Undefined) {
    // Gemm may also add a scalar, a column or a whole matrix, which takes a kernel of its own.
    const Shape& addend = plainShapeOf(node.inputs[2]);
    const bool isRow = !addend.empty() && saturatingProduct(addend) == addend.back();
    if (isRow && (addend.back() > 1 || work.arguments["n"] == Shape{1}))
      work.switches.insert("bias");
  }
  return std::vector{match};
}

}  // namespace tilescope::matmul
