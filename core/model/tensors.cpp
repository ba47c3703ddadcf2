#include "model/tensors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "base/text.h"
#include "op/npy.h"

namespace tilescope {
namespace {

double usualToleranceOf(DataType type) {
  return type == DataType::Float64 ? 1e-9 : type == DataType::Float32 ? 1e-4 : 1e-2;
}

/// Of the elements that are finite and not zero.
double medianSizeOf(const Array& array) {
  std::vector<double> sizes;
  for (int64_t i = 0; i < array.count(); ++i) {
    if (std::isnormal(array.real(i))) sizes.push_back(std::fabs(array.real(i)));
  }
  const auto middle = sizes.begin() + std::ssize(sizes) / 2;
  std::ranges::nth_element(sizes, middle);
  return sizes.empty() ? 0 : *middle;
}

Difference compareElements(const Array& expected, const Array& actual, double tolerance) {
  const double usual = medianSizeOf(expected);
  double signal = 0;
  double noise = 0;
  // Integers must be equal, and their bytes are not.
  bool isSame = isFloating(expected.type());
  for (int64_t i = 0; i < expected.count(); ++i) {
    const double wanted = expected.real(i);
    const double got = actual.real(i);
    if (!std::isfinite(wanted) || !std::isfinite(got)) {
      if (wanted == got || (std::isnan(wanted) && std::isnan(got))) continue;
      return {false, 1, {"it has {} in place of {}", fmt::to_string(got), fmt::to_string(wanted)}};
    }
    signal += wanted * wanted;
    noise += (got - wanted) * (got - wanted);
    isSame &= std::fabs(got - wanted) <= tolerance * (std::fabs(wanted) + usual);
  }
  const double error = std::sqrt(signal > 0 ? noise / signal : noise);
  return {isSame, error, {"its error is {} times its size", fmt::format("{:.2g}", error)}};
}

std::string formOf(const Array& array) {
  return fmt::format("{}[{}]", nameOf(array.type()), join(array.shape(), ", "));
}

}  // namespace

void drawUniform(Array& array, double low, double high, uint64_t seed) {
  // The engine is the same everywhere, which the standard library's distributions are not.
  std::mt19937_64 engine(seed);
  for (int64_t i = 0; i < array.count(); ++i) {
    const double value = low + (high - low) * static_cast<double>(engine() >> 11) * 0x1p-53;
    array.setReal(i, isFloating(array.type()) ? value : std::floor(value));
  }
}

Status readNpyInto(const std::filesystem::path& file, Array& array) {
  HostTensor tensor({.type = array.type(), .elements = array.count()});
  TS_TRY(readNpy(file, tensor));
  std::ranges::copy(tensor.as<char>(), array.bytes().begin());
  return {};
}

Array resized(const Array& array, const std::vector<int64_t>& shape, int64_t filler) {
  if (array.shape() == shape) return array;
  Array result(array.type(), shape);
  for (int64_t to = 0; to < result.count(); ++to) {
    int64_t from = 0;
    int64_t stride = 1;
    bool isInside = true;
    for (int64_t axis = std::ssize(shape), rest = to; axis-- > 0; rest /= shape[axis]) {
      isInside &= rest % shape[axis] < array.shape()[axis];
      from += rest % shape[axis] * stride;
      stride *= array.shape()[axis];
    }
    if (isInside) result.copyElement(to, array, from);
    if (!isInside) result.setInteger(to, filler);
  }
  return result;
}

Difference compareTensors(const Array& expected, const Array& actual, const Closeness& closeness) {
  const auto fits = [&](int64_t wanted, int64_t got) {
    return got == wanted || (closeness.allowsPadding && got > wanted);
  };
  if (actual.type() != expected.type() ||
      !std::ranges::equal(expected.shape(), actual.shape(), fits))
    return {false, 1, {"it is {}, and not {}", formOf(actual), formOf(expected)}};
  const Array part = resized(actual, expected.shape());
  if (part.bytes() == expected.bytes()) return {};
  return compareElements(expected, part,
                         closeness.tolerance.value_or(usualToleranceOf(expected.type())));
}

}  // namespace tilescope
