// Operators that compute elements. A float32 sum, product, quotient or root that is computed in
// double precision and then rounded equals the one computed in single precision.

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"
#include "graph/evaluation/call.h"

namespace tilescope::evaluation {
namespace {

/// Does the same to two floats and to two integers.
struct Operation {
  double (*onReals)(double, double);
  int64_t (*onIntegers)(int64_t, int64_t);
};

template <typename Function>
Operation generic(Function /*function*/) {
  return {[](double a, double b) -> double { return Function()(a, b); },
          [](int64_t a, int64_t b) -> int64_t { return Function()(a, b); }};
}

int64_t exactly(std::optional<int64_t> result) {
  need(result.has_value());
  return *result;
}

int64_t divisor(int64_t a, int64_t b) {
  need(b != 0 && (b != -1 || a != INT64_MIN));
  return b;
}

constexpr Operation kAdd = {[](double a, double b) { return a + b; },
                            [](int64_t a, int64_t b) { return exactly(checkedAdd(a, b)); }};
constexpr Operation kSubtract = {
    [](double a, double b) { return a - b; },
    [](int64_t a, int64_t b) { return exactly(checkedAdd(a, exactly(checkedMul(b, -1)))); }};
constexpr Operation kMultiply = {[](double a, double b) { return a * b; },
                                 [](int64_t a, int64_t b) { return exactly(checkedMul(a, b)); }};
constexpr Operation kDivide = {[](double a, double b) { return a / b; },
                               [](int64_t a, int64_t b) { return a / divisor(a, b); }};
constexpr Operation kMinimum = {[](double a, double b) { return std::isnan(b) || b < a ? b : a; },
                                [](int64_t a, int64_t b) { return std::min(a, b); }};
constexpr Operation kMaximum = {[](double a, double b) { return std::isnan(b) || b > a ? b : a; },
                                [](int64_t a, int64_t b) { return std::max(a, b); }};

void apply(const Operation& operation, Array& result, int64_t to, const Array& a, int64_t left,
           const Array& b, int64_t right) {
  if (isFloating(a.type()) || isFloating(b.type())) {
    result.setReal(to, operation.onReals(a.real(left), b.real(right)));
  } else {
    result.setInteger(to, operation.onIntegers(a.integer(left), b.integer(right)));
  }
}

void combinePair(const Operation& operation, const Array& a, const Array& b, Array& result) {
  forEachPosition(result.shape(), [&](int64_t to, const Ints& at) {
    apply(operation, result, to, a, broadcastOffsetOf(at, a.shape()), b,
          broadcastOffsetOf(at, b.shape()));
  });
}

auto combining(Operation operation) {
  return [operation](const Call& c) {
    combinePair(operation, c.input(0), c.input(1), c.output());
    for (size_t port = 2; port < c.inputs.size(); ++port)
      combinePair(operation, c.output(), c.input(port), c.output());
  };
}

auto mapping(double (*function)(double)) {
  return [function](const Call& c) {
    const Array& x = c.input(0);
    need(x.count() == c.output().count());
    for (int64_t i = 0; i < x.count(); ++i) {
      need(isFloating(x.type()) || std::fabs(x.real(i)) < 0x1p53);
      c.output().setReal(i, function(x.real(i)));
    }
  };
}

void convert(const Call& c) {
  const Array& x = c.input(0);
  need(x.count() == c.output().count());
  for (int64_t i = 0; i < x.count(); ++i) {
    if (!isFloating(x.type())) {
      c.output().setInteger(i, x.integer(i));
      continue;
    }
    c.output().setReal(i, x.real(i));
    // A float that the integer type cannot hold gives what the processor happens to.
    need(!isInteger(c.output().type()) || c.output().real(i) == std::trunc(x.real(i)));
  }
}

void remainder(const Call& c) {
  constexpr Operation kTruncated = {[](double a, double b) { return std::fmod(a, b); },
                                    [](int64_t a, int64_t b) { return a % divisor(a, b); }};
  constexpr Operation kFloored = {
      [](double a, double b) { return a - std::floor(a / b) * b; },
      [](int64_t a, int64_t b) { return a - floorDiv(a, divisor(a, b)) * b; }};
  combining(c.integer("fmod", 0) != 0 ? kTruncated : kFloored)(c);
}

void raise(const Call& c) {
  need(isFloating(c.input(0).type()));
  combining({[](double a, double b) { return std::pow(a, b); }, nullptr})(c);
}

void select(const Call& c) {
  forEachPosition(c.output().shape(), [&](int64_t to, const Ints& at) {
    const bool isTrue = c.input(0).integer(broadcastOffsetOf(at, c.input(0).shape())) != 0;
    const Array& chosen = c.input(isTrue ? 1 : 2);
    need(chosen.type() == c.output().type());
    c.output().copyElement(to, chosen, broadcastOffsetOf(at, chosen.shape()));
  });
}

void clamp(const Call& c) {
  need(c.node.attributes.entries().empty());
  convert(c);
  if (c.has(1)) combinePair(kMaximum, c.output(), c.input(1), c.output());
  if (c.has(2)) combinePair(kMinimum, c.output(), c.input(2), c.output());
}

void count(const Call& c) {
  // Runtimes add the step again and again, which for floats differs from multiplying it.
  Array& result = c.output();
  need(c.input(0).type() == result.type() && c.input(0).count() == 1 && c.input(2).count() == 1);
  if (result.count() > 0) result.copyElement(0, c.input(0), 0);
  for (int64_t i = 1; i < result.count(); ++i) apply(kAdd, result, i, result, i - 1, c.input(2), 0);
}

void fill(const Call& c) {
  const Constant* given = c.node.attributes.constant("value");
  if (given == nullptr) return;
  const std::optional<Array> value = arrayOf(*given);
  need(value && value->count() == 1);
  for (int64_t i = 0; i < c.output().count(); ++i) c.output().copyElement(i, *value, 0);
}

void accumulate(const Call& c) {
  need(c.integer("exclusive", 0) == 0 && c.integer("reverse", 0) == 0 && c.input(1).count() == 1);
  convert(c);
  Array& sums = c.output();
  const int64_t axis = within(c.input(1).integer(0), std::ssize(sums.shape()));
  const int64_t stride = saturatingProduct(std::span(sums.shape()).subspan(axis + 1));
  forEachPosition(sums.shape(), [&](int64_t to, const Ints& at) {
    if (at[axis] > 0) apply(kAdd, sums, to, sums, to - stride, sums, to);
  });
}

/// Sums and products of floats are left to the runtime, since they depend on their order.
auto reducing(Operation operation, bool takesFloats) {
  return [=](const Call& c) {
    const Array& x = c.input(0);
    need(x.count() > 0 && (takesFloats || !isFloating(x.type())));
    const Ints axes = c.attributeOrInput("axes", 1);
    Ints kept = x.shape();
    if (axes.empty() && c.integer("noop_with_empty_axes", 0) == 0) std::ranges::fill(kept, 1);
    for (const int64_t axis : axes) kept[within(axis, std::ssize(kept))] = 1;
    Array& result = c.output();
    need(saturatingProduct(kept) == result.count() && x.type() == result.type());
    int64_t started = 0;
    forEachPosition(x.shape(), [&](int64_t from, const Ints& at) {
      const int64_t to = broadcastOffsetOf(at, kept);
      if (to == started) return result.copyElement(started++, x, from);
      apply(operation, result, to, result, to, x, from);
    });
  };
}

/// Only an outer product, as rotary embeddings have, which needs no sum.
void multiplyMatrices(const Call& c) {
  need(c.input(0).shape().size() >= 2 && c.input(1).shape().size() >= 2 &&
       c.input(0).shape().back() == 1);
  combinePair(kMultiply, c.input(0), c.input(1), c.output());
}

void findNonZero(const Call& c) {
  const Array& x = c.input(0);
  const auto rank = std::ssize(x.shape());
  need(rank > 0);
  int64_t total = 0;
  for (int64_t i = 0; i < x.count(); ++i) total += x.real(i) != 0 ? 1 : 0;
  c.output() = Array(DataType::Int64, {rank, total});
  int64_t found = 0;
  forEachPosition(x.shape(), [&](int64_t from, const Ints& at) {
    if (x.real(from) == 0) return;
    for (int64_t axis = 0; axis < rank; ++axis)
      c.output().setInteger(axis * total + found, at[axis]);
    ++found;
  });
}

}  // namespace

Evaluators arithmeticEvaluators() {
  return {
      {"Add", combining(kAdd)},
      {"Sub", combining(kSubtract)},
      {"Mul", combining(kMultiply)},
      {"Div", combining(kDivide)},
      {"Min", combining(kMinimum)},
      {"Max", combining(kMaximum)},
      {"And", combining(kMinimum)},
      {"Or", combining(kMaximum)},
      {"Xor", combining(generic(std::not_equal_to()))},
      {"Equal", combining(generic(std::equal_to()))},
      {"Less", combining(generic(std::less()))},
      {"LessOrEqual", combining(generic(std::less_equal()))},
      {"Greater", combining(generic(std::greater()))},
      {"GreaterOrEqual", combining(generic(std::greater_equal()))},
      {"Mod", remainder},
      {"Pow", raise},
      {"Abs", mapping([](double x) { return std::fabs(x); })},
      {"Ceil", mapping([](double x) { return std::ceil(x); })},
      {"Cos", mapping([](double x) { return std::cos(x); })},
      {"Exp", mapping([](double x) { return std::exp(x); })},
      {"Floor", mapping([](double x) { return std::floor(x); })},
      {"Log", mapping([](double x) { return std::log(x); })},
      {"Neg", mapping([](double x) { return -x; })},
      {"Not", mapping([](double x) { return x == 0 ? 1.0 : 0.0; })},
      {"Reciprocal", mapping([](double x) { return 1 / x; })},
      {"Round", mapping([](double x) { return std::nearbyint(x); })},
      {"Sin", mapping([](double x) { return std::sin(x); })},
      {"Sqrt", mapping([](double x) { return std::sqrt(x); })},
      {"Cast", convert},
      {"CastLike", convert},
      {"Where", select},
      {"Clip", clamp},
      {"Range", count},
      {"ConstantOfShape", fill},
      {"CumSum", accumulate},
      {"ReduceSum", reducing(kAdd, false)},
      {"ReduceProd", reducing(kMultiply, false)},
      {"ReduceMin", reducing(kMinimum, true)},
      {"ReduceMax", reducing(kMaximum, true)},
      {"MatMul", multiplyMatrices},
      {"NonZero", findNonZero},
  };
}

}  // namespace tilescope::evaluation
