// Operators that make a tensor from attributes, sizes or another tensor's shape.

#include <algorithm>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

TensorFacts factsOf(const Constant& constant, int64_t mostReals = kMaxUsualReals) {
  TensorFacts facts{constant.type, Dims(constant.shape.begin(), constant.shape.end())};
  for (Expr& dim : *facts.dims) {
    if (surelyLess(dim, 0)) dim = Expr::unknown();
  }
  if (const auto* integers = std::get_if<Ints>(&constant.elements)) {
    facts.values = std::make_shared<const Scalars>(integers->begin(), integers->end());
  } else if (const auto* reals = std::get_if<std::vector<double>>(&constant.elements);
             reals != nullptr && std::ssize(*reals) <= mostReals) {
    Scalars values;
    values.reserve(reals->size());
    std::ranges::transform(*reals, std::back_inserter(values), Scalar::real);
    facts.values = std::make_shared<const Scalars>(std::move(values));
  }
  return facts;
}

/// Reads any of the attributes that a Constant node may hold its value in.
struct AsConstant {
  Constant operator()(const std::shared_ptr<const Constant>& tensor) const { return *tensor; }
  Constant operator()(int64_t x) const { return {DataType::Int64, {}, Ints{x}}; }
  Constant operator()(bool x) const { return {DataType::Bool, {}, Ints{x ? 1 : 0}}; }
  Constant operator()(double x) const { return {DataType::Float32, {}, std::vector{x}}; }
  Constant operator()(const std::string& /*text*/) const { return {DataType::String}; }
  Constant operator()(const Ints& x) const { return {DataType::Int64, {std::ssize(x)}, x}; }
  Constant operator()(const std::vector<double>& x) const {
    return {DataType::Float32, {std::ssize(x)}, x};
  }
  Constant operator()(const std::vector<std::string>& x) const {
    return {DataType::String, {std::ssize(x)}};
  }
};

void constant(Context& c) {
  const auto& entries = c.node().attributes.entries();
  if (entries.empty()) throw Unresolved();
  const Constant* tensor = c.node().attributes.constant("value");
  c.output() = tensor != nullptr
                   ? factsOf(*tensor, c.mostReals())
                   : factsOf(std::visit(AsConstant(), entries[0].second), c.mostReals());
}

void constantOfShape(Context& c) {
  const Constant* value = c.node().attributes.constant("value");
  const TensorFacts fill =
      factsOf(value != nullptr ? *value : Constant{DataType::Float32, {}, std::vector{0.0}});
  c.output().type = fill.type;
  c.setDims(c.sizes(0));
  if (fill.values && !fill.values->empty()) {
    c.evaluate([&](Position /*at*/) { return fill.values->front(); });
  }
}

void shape(Context& c) {
  c.setDims(unknownDims(1));
  const Dims& dims = c.dims(0);
  const auto bound = [&](const char* name, int64_t otherwise) {
    const int64_t index = c.integer(name, otherwise);
    return std::clamp<int64_t>(index < 0 ? index + std::ssize(dims) : index, 0, std::ssize(dims));
  };
  Scalars sizes;
  for (const Expr& dim : slice(dims, bound("start", 0), bound("end", INT64_MAX))) {
    sizes.push_back(Scalar::size(dim));
  }
  c.setDims({std::ssize(sizes)});
  c.setValues(std::move(sizes));
}

void size(Context& c) {
  c.setDims({});
  c.setValues({Scalar::size(product(c.dims(0)))});
}

void range(Context& c) {
  const Scalar start = c.scalar(0);
  const Scalar delta = c.scalar(2);
  const Scalar span = c.scalar(1) - start;
  // ONNX Runtime divides in double precision, whatever the type, so the quotient is not rounded.
  Scalar steps = span / delta;
  if (isFloating(c.output().type)) steps = steps.castTo(DataType::Float64);
  const Expr count = delta.integer() == 1 && span.integer().isKnown()
                         ? span.integer()
                         : (-(-steps).floor()).integer();
  c.setDims({steps.isNonNegative() ? count : max(count, 0)});
  const auto last = (start.integer() + delta.integer() * (count - 1)).constant();
  if (last && surelyLess(0, count))
    c.output().largestElement = std::max(*last, start.integer().constantTerm());
  c.evaluate([&](Position at) { return (start + delta * at[0]).castTo(c.output().type); });
}

void random(Context& c) {
  c.output().isRuntimeData = true;
  const Ints shape = c.integers("shape");
  c.setDims({shape.begin(), shape.end()});
}

void multinomial(Context& c) {
  c.output().isRuntimeData = true;
  c.setDims({c.dim(0, 0), c.integer("sample_size", 1)});
}

void oneHot(Context& c) {
  Dims dims = c.dims(0);
  const size_t axis = axisIn(c.integer("axis", -1), dims.size() + 1);
  dims.insert(dims.begin() + static_cast<ptrdiff_t>(axis), c.scalar(1).truncate().integer());
  c.setDims(std::move(dims));
}

void melWeightMatrix(Context& c) {
  c.setDims({floorDiv(c.scalar(1).integer(), 2) + 1, c.scalar(0).integer()});
}

void decodeImage(Context& c) {
  c.dependsOnValuesOf(0);
  c.setDims({Expr::unknown(), Expr::unknown(), c.text("pixel_format") == "Grayscale" ? 1 : 3});
}

}  // namespace

void addCreationRules(RuleTable& table) {
  constexpr OutputType kSignal{.fixed = DataType::Float32, .attribute = "output_datatype"};
  table.add("Constant Const", constant);
  table.add("ConstantOfShape", constantOfShape);
  table.add("Shape", shape, kInt64);
  table.add("Size", size, kInt64);
  table.add("Range", range);
  table.add("RandomNormal RandomUniform", random,
            {.fixed = DataType::Float32, .attribute = "dtype"});
  table.add("Multinomial", multinomial, {.fixed = DataType::Int32, .attribute = "dtype"});
  table.add("OneHot", oneHot, {.likeInput = 2});
  table.add(
      "BlackmanWindow HammingWindow HannWindow",
      [](Context& c) { c.setDims({c.scalar(0).integer()}); }, kSignal);
  table.add("MelWeightMatrix", melWeightMatrix, kSignal);
  table.add("ImageDecoder", decodeImage, {.fixed = DataType::UInt8});
  table.setDomain("com.microsoft");
  table.add("Range", [](Context& c) {
    if (c.has(2)) return range(c);
    c.setDims({max((c.scalar(1) - c.scalar(0)).integer(), 0)});
  });
}

}  // namespace tilescope::rules
