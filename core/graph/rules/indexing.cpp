// Operators that pick elements by index or by value.

#include <algorithm>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

int64_t indexIn(const Scalar& index, int64_t size) {
  const int64_t value = known(index.integer().constant());
  require(value >= -size && value < size, "the index {} is outside a size of {}", value, size);
  return value < 0 ? value + size : value;
}

/// Nothing unless every element is a number.
std::optional<std::vector<bool>> nonZeroFlags(const TensorFacts& facts) {
  if (!facts.values) return std::nullopt;
  std::vector<bool> flags;
  for (const Scalar& value : *facts.values) {
    const auto number = value.concrete();
    if (!number) return std::nullopt;
    flags.push_back(*number != 0);
  }
  return flags;
}

Expr countNonZero(Context& c, size_t input) {
  if (const auto flags = nonZeroFlags(c.input(input))) return std::ranges::count(*flags, true);
  c.dependsOnValuesOf(input);
  return Expr::unknown();
}

/// An index outside the axis stops a run, whatever the data.
void checkIndices(const TensorFacts& indices, const Expr& axisSize) {
  const auto size = axisSize.constant();
  if (!size || !indices.isStatic() || product(*indices.dims) == 0) return;
  if (indices.largestElement) indexIn(*indices.largestElement, *size);
  if (!indices.values) return;
  for (const Scalar& index : *indices.values) {
    if (index.integer().isConstant()) indexIn(index, *size);
  }
}

void gather(Context& c) {
  const Dims& data = c.dims(0);
  const size_t axis = axisIn(c.integer("axis", c.integer("gather_axis", 0)), data.size());
  c.setDims(joined(joined(slice(data, 0, axis), c.dims(1)), slice(data, axis + 1)));
  checkIndices(c.input(1), data[axis]);
  const Elements x(c.input(0));
  const Elements indices(c.input(1));
  if (!x || !indices || c.inputCount() > 2) return;
  const size_t rank = indices.shape().size();
  c.evaluate([&](Position at) {
    Ints from(at.begin(), at.begin() + static_cast<ptrdiff_t>(axis));
    from.push_back(indexIn(indices.at(at.subspan(axis, rank)), x.shape()[axis]));
    std::ranges::copy(at.subspan(axis + rank), std::back_inserter(from));
    return x.at(from);
  });
}

void gatherElements(Context& c) {
  c.setDims(c.dims(1));
  checkIndices(c.input(1), c.dim(0, c.integer("axis", 0)));
  const Elements x(c.input(0));
  const Elements indices(c.input(1));
  if (!x || !indices || x.shape().size() != indices.shape().size()) return;
  const size_t axis = axisIn(c.integer("axis", 0), x.shape().size());
  c.evaluate([&](Position at) {
    Ints from(at.begin(), at.end());
    from[axis] = indexIn(indices.at(at), x.shape()[axis]);
    return x.at(from);
  });
}

/// Follows values only where an exporter edits a list of sizes.
void scatter(Context& c) {
  sameShape(c);
  const auto& data = c.input(0).values;
  const auto& indices = c.input(1).values;
  const auto& updates = c.input(2).values;
  if (!data || !indices || !updates || c.dims(0).size() != 1 ||
      indices->size() != updates->size() || c.text("reduction", "none") != "none") {
    return;
  }
  Scalars values = *data;
  for (size_t i = 0; i < indices->size(); ++i) {
    values[indexIn((*indices)[i], std::ssize(values))] = (*updates)[i];
  }
  c.setValues(std::move(values));
}

void nonZero(Context& c) {
  const auto& dims = c.input(0).dims;
  c.setDims({dims ? Expr(std::ssize(*dims)) : Expr::unknown(), countNonZero(c, 0)});
  const auto flags = nonZeroFlags(c.input(0));
  if (!flags || c.dims(0).size() != 1) return;
  Scalars positions;
  for (int64_t i = 0; i < std::ssize(*flags); ++i) {
    if ((*flags)[i]) positions.emplace_back(i);
  }
  c.setValues(std::move(positions));
}

/// The input with one axis resized; flattened if the node names no axis.
Dims selected(Context& c, const Expr& count) {
  if (!c.hasAttribute("axis")) return {count};
  Dims dims = c.dims(0);
  dims[axisIn(c.integer("axis"), dims.size())] = count;
  return dims;
}

void unique(Context& c) {
  c.dependsOnValuesOf(0);
  for (const size_t i : {1, 2, 3}) c.setOutput(i, DataType::Int64, unknownDims(1));
  c.setDims(selected(c, Expr::unknown()));
  c.setDims({c.hasAttribute("axis") ? c.dim(0, c.integer("axis")) : product(c.dims(0))}, 2);
}

void topK(Context& c) {
  c.output(1).type = DataType::Int64;
  Dims dims = c.dims(0);
  Expr& size = dims[axisIn(c.integer("axis", -1), dims.size())];
  const Expr k = c.has(1) ? c.scalar(1).integer() : c.integer("k");
  require(!surelyLess(size, k), "cannot take the top {} of {}", k.text(), size.text());
  size = k;
  c.setDims(dims, 0);
  c.setDims(dims, 1);
}

void nonMaxSuppression(Context& c) {
  c.markDataDependent();
  c.setDims({Expr::unknown(), 3});
}

/// ONNX has none; this is GE's, as a custom operator: values, the number of bins, and weights.
void bincount(Context& c) {
  if (!c.has(2)) c.output().type = DataType::Float32;
  if (!c.has(1) && !c.hasAttribute("size")) throw Unresolved();
  c.setDims({c.has(1) ? c.scalar(1).integer() : c.integer("size")});
}

void stringNormalizer(Context& c) {
  Dims dims = c.dims(0, 1);
  if (c.hasAttribute("stopwords")) {
    c.dependsOnValuesOf(0);
    dims.back() = Expr::unknown();
  }
  c.setDims(std::move(dims));
}

void stringSplit(Context& c) {
  c.dependsOnValuesOf(0);
  c.setOutput(1, DataType::Int64, c.dims(0));
  c.setDims(joined(c.dims(0), unknownDims(1)));
}

void tfIdfVectorizer(Context& c) {
  Dims dims = c.dims(0, 1);
  dims.back() = Expr(std::ranges::max(c.integers("ngram_indexes", {-1}))) + 1;
  c.setDims(std::move(dims));
}

void arrayFeatureExtractor(Context& c) {
  const Dims& data = c.dims(0, 1);
  c.setDims(
      joined(data.size() == 1 ? Dims{1} : slice(data, 0, data.size() - 1), {product(c.dims(1))}));
}

}  // namespace

void gatherND(Context& c) {
  const Dims& indices = c.dims(1, 1);
  const Expr consumed = indices.back() + c.integer("batch_dims", 0);
  const int64_t first = known(consumed.constant());
  require(first >= 0 && first <= std::ssize(c.dims(0)), "the indices are longer than the rank");
  c.setDims(joined(slice(indices, 0, indices.size() - 1), slice(c.dims(0), first)));
}

void addIndexingRules(RuleTable& table) {
  table.add("Gather", gather);
  table.add("GatherElements", gatherElements);
  table.add("GatherND", gatherND);
  table.add("Scatter ScatterElements ScatterND", scatter);
  table.add("NonZero", nonZero, kInt64);
  table.add("Compress", [](Context& c) { c.setDims(selected(c, countNonZero(c, 1))); });
  table.add("Unique", unique);
  table.add("TopK", topK);
  table.add("NonMaxSuppression", nonMaxSuppression, kInt64);
  table.add("StringNormalizer", stringNormalizer);
  table.add("StringSplit", stringSplit);
  table.add("TfIdfVectorizer", tfIdfVectorizer, kFloat);
  table.setDomain("com.microsoft");
  table.add("GatherBlockQuantized", gather, {.likeInput = 2});
  table.setDomain(kAnyDomain);
  table.add("Bincount", bincount, {.likeInput = 2});
  table.setDomain("ai.onnx.ml");
  table.add("ArrayFeatureExtractor", arrayFeatureExtractor);
}

}  // namespace tilescope::rules
