#include "rewrite/input_value.h"

#include <cmath>

#include "base/text.h"
#include "graph/sample_sizes.h"

namespace tilescope {
namespace {

constexpr int64_t kMostBoundElements = 1 << 24;

bool parseElement(std::string_view word, Array& array, int64_t index) {
  if (isFloating(array.type())) {
    const auto real = parseDecimal(word);
    if (real) array.setReal(index, *real);
    return real && std::isfinite(array.real(index));
  }
  const auto integer = equalsIgnoringCase(word, "true")    ? 1
                       : equalsIgnoringCase(word, "false") ? 0
                                                           : parseInteger(word);
  if (integer) array.setInteger(index, *integer);
  return integer == array.integer(index);
}

}  // namespace

Result<Array> parseInputValue(const std::string& name, std::string_view text,
                              const TensorFacts& facts) {
  if (!facts.isStatic())
    return fail(Errc::BadBinding, "{} has a free dimension; bind that first", name);
  std::optional<Array> array = noSampleSizes().allocate(facts, kMostBoundElements);
  if (!array)
    return fail(Errc::BadBinding, "{} is too large for a value, or does not hold numbers", name);
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::vector<std::string_view> words = splitAt(text, ",");
  if (words.size() != 1 && std::ssize(words) != array->count()) {
    return fail(Errc::BadBinding,
                "{} has {} elements; give one value for all, or one for each, not {}", name,
                array->count(), words.size());
  }
  for (int64_t i = 0; i < array->count(); ++i) {
    const std::string_view word = words[i % words.size()];
    if (!parseElement(word, *array, i))
      return fail(Errc::BadBinding, "{} is {}, which cannot hold '{}'", name, nameOf(facts.type),
                  word);
  }
  return std::move(*array);
}

}  // namespace tilescope
