#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "base/result.h"

namespace tilescope {

/// Whose rule a default or a figure follows.
enum class Origin : uint8_t { Cann, Tilescope, Manifest };

std::string_view nameOf(Origin origin);

/// One tunable parameter. Forms, help and range checks all derive from this.
struct Knob {
  std::string name;
  Message help;
  Origin origin = Origin::Tilescope;  ///< Whose rule gives the default.
  int64_t min = 0;
  int64_t max = 0;
  int64_t step = 1;
  /// If not empty, the only legal values, and the range does not apply.
  std::vector<std::string> choices;
  std::string initial;
  /// If not empty, a search tries only these and the default.
  std::vector<std::string> worthTrying;
  /// Configs that give one Plan so far do so whatever the later knobs, so a search merges them.
  bool endsStage = false;

  /// A finite set of legal values that are worth searching.
  std::vector<std::string> candidates() const;
};

/// Values by knob name, as a user types them. It may name only some of the knobs.
struct Config {
  std::map<std::string, std::string> values;

  int64_t number(const std::string& knob) const;
  const std::string& choice(const std::string& knob) const { return values.at(knob); }

  /// "buffers=2 cores=8".
  std::string text() const;
  bool operator==(const Config&) const = default;
};

/// From NAME=VALUE words.
Result<Config> parseConfig(const std::vector<std::string>& settings);
void to_json(Json& json, const Config& config);
Result<Config> configFromJson(const Json& json);

/// Collects an operator's knobs and gives each its value: the user's, or else the default.
/// Declaring returns the value, so that a later default can depend on an earlier knob.
class KnobSet {
 public:
  explicit KnobSet(Config chosen) : chosen_(std::move(chosen)) {}

  int64_t number(Knob knob, int64_t initial);
  std::string choice(Knob knob, std::string initial);

  const std::vector<Knob>& knobs() const { return knobs_; }
  /// The values so far, with the default in place of any that is refused.
  const Config& resolved() const { return resolved_; }

  /// A value for every knob, or `BadKnob` for one that is out of range or not declared.
  Result<Config> config() const;

 private:
  const std::string& declare(Knob knob);

  Config chosen_;
  Config resolved_;
  std::vector<Knob> knobs_;
  std::optional<Error> error_;
};

}  // namespace tilescope
