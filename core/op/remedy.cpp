#include "op/remedy.h"

#include <algorithm>
#include <array>
#include <functional>

namespace tilescope {
namespace {

constexpr int64_t kTriedOneByOne = 4;

using IsLegal = std::function<bool(const std::string& value)>;

std::optional<std::string> nearestChoice(const Knob& knob, const std::string& current,
                                         const IsLegal& isLegal) {
  const int64_t at = std::ranges::find(knob.choices, current) - knob.choices.begin();
  for (int64_t distance = 1; distance < std::ssize(knob.choices); ++distance) {
    for (const int64_t i : {at - distance, at + distance}) {
      if (i >= 0 && i < std::ssize(knob.choices) && isLegal(knob.choices[i])) {
        return knob.choices[i];
      }
    }
  }
  return std::nullopt;
}

/// The first legal one of a few values from `from` on, short of `end`.
std::optional<int64_t> firstLegal(int64_t from, int64_t end, int64_t step, const IsLegal& isLegal) {
  for (int64_t tried = 0; tried < kTriedOneByOne && (end - from) / step > 0;
       ++tried, from += step) {
    if (isLegal(std::to_string(from))) return from;
  }
  return std::nullopt;
}

/// Bisects between the refused value and an end of the range. A rule such as "one divides the
/// other" leaves gaps, so wherever a value is refused, its next few are tried too.
std::optional<std::string> nearestNumber(const Knob& knob, int64_t refused,
                                         const IsLegal& isLegal) {
  for (const auto& [end, step] : {std::pair(knob.min, knob.step), {knob.max, -knob.step}}) {
    std::optional<int64_t> legal = firstLegal(end, refused, step, isLegal);
    if (!legal) continue;
    while (const int64_t stride = (refused - *legal) / step / 2 * step) {
      const int64_t middle = *legal + stride;
      const std::optional<int64_t> found = firstLegal(middle, refused, step, isLegal);
      (found ? *legal : refused) = found.value_or(middle);
    }
    return std::to_string(*legal);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::pair<std::string, std::string>> nearestLegal(const Tiler& tiler,
                                                                const Tiling& refused,
                                                                const Config& chosen) {
  // The user's own knobs first, and the last one first, since least depends on it.
  for (const bool isChosen : {true, false}) {
    for (auto knob = refused.knobs.rbegin(); knob != refused.knobs.rend(); ++knob) {
      if (chosen.values.contains(knob->name) != isChosen) continue;
      const IsLegal isLegal = [&](const std::string& value) {
        Config changed = chosen;
        changed.values[knob->name] = value;
        return tileWith(tiler, refused.workload, refused.soc, changed).plan.has_value();
      };
      const auto value = knob->choices.empty()
                             ? nearestNumber(*knob, refused.config.number(knob->name), isLegal)
                             : nearestChoice(*knob, refused.config.choice(knob->name), isLegal);
      if (value) return std::pair(knob->name, *value);
    }
  }
  return std::nullopt;
}

std::optional<Plan> planOversized(const Tiler& tiler, const Tiling& refused) {
  constexpr std::array kOverflows = {Errc::UbOverflow,  Errc::L1Overflow,  Errc::L0aOverflow,
                                     Errc::L0bOverflow, Errc::L0cOverflow, Errc::BiasTableOverflow};
  if (std::ranges::count(kOverflows, refused.plan.error().code) == 0) return std::nullopt;
  Soc roomy = refused.soc;
  roomy.stretch = 1024;
  Result<Plan> plan = tiler.plan(refused.workload, roomy, refused.config);
  return plan ? std::optional(std::move(*plan)) : std::nullopt;
}

}  // namespace tilescope
