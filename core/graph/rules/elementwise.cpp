// Operators whose output has the shape of one input, or of several broadcast together.

#include <cmath>

#include "graph/rules/dims.h"
#include "graph/rules/table.h"

namespace tilescope::rules {
namespace {

using Unary = Scalar (*)(const Scalar&);
using Binary = Scalar (*)(const Scalar&, const Scalar&);

Scalar logicalNot(const Scalar& x) { return Scalar(1) - x; }

void mapValues(Context& c, const std::function<Scalar(const Scalar&)>& apply) {
  sameShape(c);
  const Elements x(c.input(0));
  if (x) c.evaluate([&](Position at) { return apply(x.at(at)).castTo(c.output().type); });
}

ShapeRule unary(Unary apply) {
  return [apply](Context& c) { mapValues(c, apply); };
}

/// For functions that have no symbolic form.
ShapeRule numeric(double (*apply)(double)) {
  return [apply](Context& c) {
    mapValues(c, [&](const Scalar& x) {
      const auto value = x.concrete();
      return value ? Scalar::real(apply(*value)) : Scalar::unknown();
    });
  };
}

void broadcastAll(Context& c) {
  Dims dims = c.dims(0);
  // Before opset 7, the second input was stretched to the first along a named axis.
  if (c.integer("broadcast", 0) == 0) {
    for (size_t i = 1; i < c.inputCount(); ++i) dims = broadcast(std::move(dims), c.dims(i));
  }
  c.setDims(std::move(dims));
}

/// Folds any number of inputs with `apply`.
void combine(Context& c, Binary apply) {
  broadcastAll(c);
  if (!c.input(0).values) return;
  std::vector<Elements> inputs;
  for (size_t i = 0; i < c.inputCount(); ++i) {
    if (!inputs.emplace_back(c.input(i))) return;
  }
  if (c.integer("broadcast", 0) != 0) return;
  c.evaluate([&](Position at) {
    Scalar value = inputs.front().at(at);
    for (const Elements& next : std::span(inputs).subspan(1)) value = apply(value, next.at(at));
    return c.output().type == DataType::Bool ? value : value.castTo(c.output().type);
  });
}

ShapeRule binary(Binary apply) {
  return [apply](Context& c) { combine(c, apply); };
}

Scalar power(const Scalar& base, const Scalar& exponent) {
  const auto x = base.concrete();
  const auto y = exponent.concrete();
  if (x && y) return Scalar::real(std::pow(*x, *y));
  return y == 1 ? base : y == 2 ? base * base : Scalar::unknown();
}

void modulo(Context& c) {
  const Binary floored = [](const Scalar& a, const Scalar& b) {
    // Models use x % 2 to pad x to an even size, and this form makes the sum one division.
    if (b.integer() == 2 && a.integer().isKnown())
      return Scalar::size(alignUp(a.integer(), 2) - a.integer());
    return a - (a / b).floor() * b;
  };
  const Binary truncated = [](const Scalar& a, const Scalar& b) {
    return a - (a / b).truncate() * b;
  };
  combine(c, c.integer("fmod", 0) != 0 ? truncated : floored);
}

void where(Context& c) {
  broadcastAll(c);
  const Elements condition(c.input(0));
  const Elements x(c.input(1));
  const Elements y(c.input(2));
  if (!condition || !x || !y) return;
  c.evaluate([&](Position at) { return choose(condition.at(at), x.at(at), y.at(at)); });
}

void clip(Context& c) {
  sameShape(c);
  if (!c.input(0).values) return;
  const auto bound = [&](const char* attribute, size_t index) -> std::optional<Scalar> {
    if (const auto* value = c.node().attributes.get<double>(attribute)) return Scalar::real(*value);
    return c.has(index) ? std::optional(c.scalar(index)) : std::nullopt;
  };
  const auto low = bound("min", 1);
  const auto high = bound("max", 2);
  mapValues(c, [&](const Scalar& x) {
    const Scalar raised = low ? maximum(x, *low) : x;
    return high ? minimum(raised, *high) : raised;
  });
}

void cumulativeSum(Context& c) {
  sameShape(c);
  const Elements x(c.input(0));
  if (!x || x.shape().size() != 1 || c.integer("exclusive", 0) + c.integer("reverse", 0) != 0)
    return;
  Scalar sum(0);
  c.evaluate([&](Position at) { return sum = (sum + x.at(at)).castTo(c.output().type); });
}

void dropout(Context& c) {
  c.output(1).type = c.opset() >= 10 ? DataType::Bool : c.input(0).type;
  allSameShape(c);
}

void batchNormalization(Context& c) {
  for (size_t i = 1; i < c.outputCount(); ++i) c.setOutput(i, c.input(3).type, {c.dim(0, 1)});
  sameShape(c);
}

void quantize(Context& c) {
  if (!c.has(2) && c.integer("output_dtype", 0) == 0) c.output().type = DataType::UInt8;
  sameShape(c);
}

void dynamicQuantize(Context& c) {
  c.setOutput(1, DataType::Float32, {});
  c.setOutput(2, DataType::UInt8, {});
  sameShape(c);
}

void randomLike(Context& c) {
  c.output().isRuntimeData = true;
  sameShape(c);
}

void addArithmetic(RuleTable& table) {
  using S = const Scalar&;
  table.add("Add Sum", binary([](S a, S b) { return a + b; }));
  table.add("Sub", binary([](S a, S b) { return a - b; }));
  table.add("Mul And", binary([](S a, S b) { return a * b; }));
  table.add("Div", binary([](S a, S b) { return a / b; }));
  table.add("Min", binary([](S a, S b) { return minimum(a, b); }));
  table.add("Max Or", binary([](S a, S b) { return maximum(a, b); }));
  table.add("Pow", binary(power));
  table.add("Mod", modulo);
  table.add("Equal", binary(isEqual), kBool);
  table.add("Xor", binary([](S a, S b) { return logicalNot(isEqual(a, b)); }));
  table.add("Less", binary([](S a, S b) { return isLess(a, b); }), kBool);
  table.add("Greater", binary([](S a, S b) { return isLess(b, a); }), kBool);
  table.add("LessOrEqual", binary([](S a, S b) { return logicalNot(isLess(b, a)); }), kBool);
  table.add("GreaterOrEqual", binary([](S a, S b) { return logicalNot(isLess(a, b)); }), kBool);
  table.add("Not", unary(logicalNot));
  table.add("Neg", unary([](S x) { return -x; }));
  table.add("Abs", unary([](S x) { return x.isNonNegative() ? x : maximum(x, -x); }));
  table.add("Relu", unary([](S x) { return maximum(x, Scalar(0)); }));
  table.add("Sign", unary([](S x) { return isLess(Scalar(0), x) - isLess(x, Scalar(0)); }));
  table.add("Floor", unary([](S x) { return x.floor(); }));
  table.add("Ceil", unary([](S x) { return -(-x).floor(); }));
  table.add("Reciprocal", unary([](S x) { return Scalar::real(1) / x; }));
  table.add("Cast", unary([](S x) { return x; }), {.attribute = "to"});
  table.add("CastLike", unary([](S x) { return x; }), {.likeInput = 1});
  table.add("BitCast", sameShape, {.attribute = "to"});
  table.add("Sqrt", numeric([](double x) { return std::sqrt(x); }));
  table.add("Round", numeric([](double x) { return std::nearbyint(x); }));
  table.add("Exp", numeric([](double x) { return std::exp(x); }));
  table.add("Log", numeric([](double x) { return std::log(x); }));
  table.add("Where", where, {.likeInput = 1});
  table.add("Clip", clip);
  table.add("CumSum", cumulativeSum);
}

}  // namespace

void sameShape(Context& c) { c.setDims(c.dims(0)); }

void allSameShape(Context& c) {
  for (size_t i = 0; i < c.outputCount(); ++i) c.setDims(c.dims(0), i);
}

void passThrough(Context& c) { c.output() = c.input(0); }

ShapeRule broadcastOf(std::vector<size_t> inputs) {
  return [inputs = std::move(inputs)](Context& c) {
    Dims dims;
    for (const size_t input : inputs) dims = broadcast(std::move(dims), c.dims(input));
    c.setDims(std::move(dims));
  };
}

void layerNormalization(Context& c) {
  sameShape(c);
  Dims statistics = c.dims(0);
  for (size_t i = axisIn(c.integer("axis", -1), statistics.size()); i < statistics.size(); ++i) {
    statistics[i] = 1;
  }
  for (const size_t i : {1, 2})
    c.setOutput(i, onnxDataType(c.integer("stash_type", 1)), statistics);
}

void addElementwiseRules(RuleTable& table) {
  addArithmetic(table);
  table.add("Identity", passThrough);
  table.add(
      "Acos Acosh Asin Asinh Atan Atanh BitwiseNot Celu Cos Cosh CumProd Elu Erf Gelu HardSigmoid "
      "HardSwish Hardmax LeakyRelu LogSoftmax Mish PRelu Selu Shrink Sigmoid Sin Sinh Softmax "
      "Softplus Softsign Swish Tan Tanh ThresholdedRelu Trilu ReverseSequence RotaryEmbedding "
      "GroupNormalization InstanceNormalization LRN LpNormalization MeanVarianceNormalization "
      "TensorScatter",
      sameShape);
  table.add("RMSNormalization", sameShape, {.likeInput = 1});
  table.add("IsInf IsNaN RegexFullMatch", sameShape, kBool);
  table.add("EyeLike", sameShape, {.attribute = "dtype"});
  table.add("Bernoulli RandomNormalLike RandomUniformLike", randomLike, {.attribute = "dtype"});
  table.add("Mean BitShift BitwiseAnd BitwiseOr BitwiseXor StringConcat", broadcastAll);
  table.add("Dropout", dropout);
  table.add("BatchNormalization", batchNormalization);
  // ONNX Runtime puts its Simplified form in the standard domain.
  table.add("LayerNormalization SimplifiedLayerNormalization", layerNormalization);
  table.add("QuantizeLinear", quantize, {.likeInput = 2, .attribute = "output_dtype"});
  table.add("DequantizeLinear", sameShape, {.likeInput = 1, .attribute = "output_dtype"});
  table.add("DynamicQuantizeLinear", dynamicQuantize, {.fixed = DataType::UInt8});

  table.setDomain("com.microsoft");
  table.add("QuantizeLinear", quantize, {.likeInput = 2});
  table.setDomain("ai.onnx.ml");
  table.add("Binarizer Imputer", sameShape);
  table.add("Normalizer Scaler", sameShape, kFloat);
}

}  // namespace tilescope::rules
