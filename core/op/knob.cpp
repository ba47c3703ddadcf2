#include "op/knob.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.h"

namespace tilescope {
namespace {

/// The value in its one spelling.
Result<std::string> checkValue(const Knob& knob, const std::string& typed) {
  if (!knob.choices.empty()) {
    for (const std::string& choice : knob.choices) {
      if (equalsIgnoringCase(choice, typed)) return choice;
    }
    const auto number = parseInteger(typed);
    if (!number || !parseInteger(knob.choices.front())) {
      return fail(Errc::BadKnob, "{} cannot be '{}'; choose from {}", knob.name, typed,
                  join(knob.choices, ", "));
    }
    const auto distance = [&](const std::string& choice) {
      return std::abs(parseDecimal(choice).value_or(INFINITY) - static_cast<double>(*number));
    };
    return fail(Errc::BadKnob, "{} cannot be {}: it must be one of {}; try {}", knob.name, *number,
                join(knob.choices, ", "), std::ranges::min(knob.choices, {}, distance));
  }
  const auto value = parseInteger(typed);
  if (!value) return fail(Errc::BadKnob, "{} must be a whole number, not '{}'", knob.name, typed);
  const int64_t inRange = std::clamp(*value, knob.min, knob.max);
  int64_t nearest = inRange / knob.step * knob.step;
  if (2 * (inRange - nearest) > knob.step && nearest <= knob.max - knob.step) nearest += knob.step;
  if (*value == nearest) return std::to_string(*value);
  const Message range = knob.max == INT64_MAX ? Message("at least {}", knob.min)
                                              : Message("from {} to {}", knob.min, knob.max);
  const Message rule = knob.step == 1 ? range : Message("a multiple of {} {}", knob.step, range);
  return fail(Errc::BadKnob, "{} cannot be {}: it must be {}; try {}", knob.name, *value, rule,
              nearest);
}

}  // namespace

std::string_view nameOf(Origin origin) {
  return origin == Origin::Cann ? "CANN" : origin == Origin::Manifest ? "manifest" : "Tilescope";
}

std::vector<std::string> Knob::candidates() const {
  if (!worthTrying.empty()) {
    std::vector<std::string> values = {initial};
    std::ranges::copy_if(worthTrying, std::back_inserter(values), [&](const std::string& value) {
      return value != initial && checkValue(*this, value);
    });
    return values;
  }
  if (!choices.empty()) return choices;
  constexpr int64_t kLargestWorthTrying = int64_t{1} << 20;
  std::set<int64_t> values = {min, std::stoll(initial)};
  if (max <= kLargestWorthTrying) values.insert(max);
  for (int64_t value = step; value <= std::min(max, kLargestWorthTrying); value *= 2) {
    if (value >= min) values.insert(value);
  }
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const int64_t value : values) texts.push_back(std::to_string(value));
  return texts;
}

int64_t Config::number(const std::string& knob) const { return std::stoll(values.at(knob)); }

std::string Config::text() const {
  std::string out;
  for (const auto& [name, value] : values) {
    out.append(out.empty() ? "" : " ").append(name).append("=").append(value);
  }
  return out;
}

Result<Config> parseConfig(const std::vector<std::string>& settings) {
  Config config;
  for (const std::string& setting : settings) {
    const auto parts = splitAt(setting, "=");
    if (parts.size() != 2 || parts[0].empty()) {
      return fail(Errc::BadKnob, "write a knob as NAME=VALUE, not '{}'", setting);
    }
    config.values[lowerCase(parts[0])] = parts[1];
  }
  return config;
}

void to_json(Json& json, const Config& config) {
  json = Json::object();
  for (const auto& [name, value] : config.values) {
    const auto number = parseInteger(value);
    json[name] = number ? Json(*number) : Json(value);
  }
}

Result<Config> configFromJson(const Json& json) {
  if (!json.is_object()) return fail(Errc::BadJson, "knobs must be an object of names and values");
  Config config;
  for (const auto& [name, value] : json.items()) {
    config.values[name] = value.is_string() ? value.get<std::string>() : compactJson(value);
  }
  return config;
}

int64_t KnobSet::number(Knob knob, int64_t initial) {
  knob.initial = std::to_string(initial);
  return std::stoll(declare(std::move(knob)));
}

std::string KnobSet::choice(Knob knob, std::string initial) {
  knob.initial = std::move(initial);
  return declare(std::move(knob));
}

const std::string& KnobSet::declare(Knob knob) {
  std::string& value = resolved_.values[knob.name] = knob.initial;
  if (const auto typed = chosen_.values.find(knob.name); typed != chosen_.values.end()) {
    const auto checked = checkValue(knob, typed->second);
    if (checked) value = *checked;
    if (!checked && !error_) error_ = checked.error();
  }
  knobs_.push_back(std::move(knob));
  return value;
}

Result<Config> KnobSet::config() const {
  if (error_) return Failure(*error_);
  for (const auto& [name, value] : chosen_.values) {
    if (resolved_.values.contains(name)) continue;
    std::vector<std::string> names;
    names.reserve(knobs_.size());
    for (const Knob& knob : knobs_) names.push_back(knob.name);
    return fail(Errc::BadKnob, "there is no knob '{}'{}", name, suggestionFor(name, names));
  }
  return resolved_;
}

}  // namespace tilescope
