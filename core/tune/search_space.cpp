#include "tune/search_space.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <unordered_set>

#include "base/text.h"

namespace tilescope {
namespace {

double logOf(int64_t size) { return std::log2(std::abs(static_cast<double>(size)) + 0.5); }

std::vector<Knob> knobsUnder(const Tiler& tiler, const Workload& work, const Soc& soc,
                             const Config& config) {
  KnobSet knobs(config);
  tiler.declareKnobs(work, soc, knobs);
  return knobs.knobs();
}

std::string nearestValue(const Knob& knob, const std::string& value) {
  const auto number = parseInteger(value);
  if (std::ranges::count(knob.choices, value) > 0) return value;
  if (!number) return knob.initial;
  if (knob.choices.empty()) return std::to_string(std::clamp(*number, knob.min, knob.max));
  return std::ranges::min(knob.choices, {}, [&](const std::string& choice) {
    return std::abs(logOf(parseInteger(choice).value_or(INT64_MAX)) - logOf(*number));
  });
}

/// Sets one knob after another, since a knob's values may depend on those before it.
class Enumeration {
 public:
  Enumeration(const Tiler& tiler, const Tiling& defaultTiling, const Config& fixed)
      : tiler_(tiler), defaultTiling_(defaultTiling), partials_{fixed} {}

  Status vary(size_t index, const KnobValues& tries, const std::stop_token& stop) {
    std::vector<Config> next;
    for (Config& partial : partials_) {
      if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
      const Knob knob =
          knobsUnder(tiler_, defaultTiling_.workload, defaultTiling_.soc, partial)[index];
      const auto wanted = tries.find(knob.name);
      std::vector<std::string> values = wanted != tries.end() ? wanted->second : knob.candidates();
      // Of configs with one Plan the first is kept, and that should be the plainest.
      std::ranges::stable_sort(values, {},
                               [&](const auto& value) { return value != knob.initial; });
      for (const std::string& value : values) {
        partial.values[knob.name] = value;
        next.push_back(partial);
      }
    }
    if (next.size() > SearchSpace::kMostConfigs) {
      std::shuffle(next.begin(), next.end(), std::mt19937(1));
      next.resize(SearchSpace::kMostConfigs);
      space_.isSampled = true;
    }
    partials_ = std::move(next);
    return {};
  }

  void mergeAlike() {
    std::unordered_set<std::string> seen;
    space_.duplicates += static_cast<int64_t>(std::erase_if(partials_, [&](const Config& partial) {
      const Tiling tiling = tile(partial);
      return tiling.plan && !seen.insert(tiling.plan->launch.hash()).second;
    }));
  }

  Result<SearchSpace> finish(const std::stop_token& stop) && {
    add(defaultTiling_);
    for (const Config& config : partials_) {
      if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
      const Tiling tiling = tile(config);
      if (!tiling.plan || !tiling.plan->launch.unsupported.empty()) {
        ++space_.illegal;
      } else if (!add(tiling) && tiling.config != defaultTiling_.config) {
        ++space_.duplicates;
      }
    }
    return std::move(space_);
  }

 private:
  Tiling tile(const Config& config) const {
    return tileWith(tiler_, defaultTiling_.workload, defaultTiling_.soc, config);
  }

  bool add(const Tiling& tiling) {
    const Plan& plan = *tiling.plan;
    const auto [hash, isNew] = hashes_.insert(plan.launch.hash());
    if (isNew)
      space_.points.push_back({tiling.config, *hash, plan.blockDim,
                               plan.bytesIn(plan.memories().front()), plan.estimatedUs});
    return isNew;
  }

  const Tiler& tiler_;
  const Tiling& defaultTiling_;
  std::vector<Config> partials_;
  std::unordered_set<std::string> hashes_;
  SearchSpace space_;
};

}  // namespace

std::vector<size_t> SearchSpace::shortList(size_t count) const {
  std::map<double, size_t> byEstimate;
  for (size_t i = 0; i < points.size(); ++i) {
    if (const auto estimate = points[i].estimatedUs) byEstimate.emplace(*estimate, i);
  }
  std::vector<size_t> list;
  for (const auto& [estimate, point] : byEstimate) {
    if (list.size() < count) list.push_back(point);
  }
  return list;
}

Result<KnobValues> parseKnobValues(const std::vector<std::string>& settings) {
  KnobValues tries;
  for (const auto& [name, list] : TS_TRY(parseConfig(settings)).values) {
    for (const std::string_view value : splitAt(list, ",")) tries[name].emplace_back(value);
  }
  return tries;
}

Status checkKnobValues(const std::vector<Knob>& knobs, const KnobValues& tries) {
  for (const Knob& knob : knobs) {
    if (!tries.contains(knob.name)) continue;
    const bool isNumeric = parseInteger(knob.initial).has_value();
    for (const std::string& value : tries.at(knob.name)) {
      if (isNumeric && parseInteger(value)) continue;
      const Config config{{{knob.name, value}}};
      KnobSet alone(config);
      alone.choice(knob, knob.initial);
      TS_TRY(alone.config());
    }
  }
  return {};
}

Result<SearchSpace> enumerateConfigs(const OperatorSet& operators, const Workload& work,
                                     const Soc& soc, const Config& fixed, const KnobValues& tries,
                                     const std::stop_token& stop) {
  const Tiling defaultTiling = TS_TRY(operators.tile(work, soc, fixed));
  if (!defaultTiling.plan) return Failure(defaultTiling.plan.error());
  for (const auto& [name, values] : tries) {
    if (!defaultTiling.config.values.contains(name) || fixed.values.contains(name)) {
      return fail(Errc::BadKnob, "'{}' is not a knob that is free to vary; the default is: {}",
                  name, defaultTiling.config.text());
    }
  }
  TS_TRY(checkKnobValues(defaultTiling.knobs, tries));
  const auto tiler = TS_TRY(operators.find(work.op)).tiler;
  Enumeration enumeration(*tiler, defaultTiling, fixed);
  for (size_t i = 0; i < defaultTiling.knobs.size(); ++i) {
    if (!fixed.values.contains(defaultTiling.knobs[i].name))
      TS_TRY(enumeration.vary(i, tries, stop));
    if (defaultTiling.knobs[i].endsStage) enumeration.mergeAlike();
  }
  return std::move(enumeration).finish(stop);
}

Result<Tiling> tileAlike(const OperatorSet& operators, const Workload& work, const Soc& soc,
                         const Config& other) {
  const Workload normal = TS_TRY(operators.normalise(work));
  const auto tiler = TS_TRY(operators.find(work.op)).tiler;
  Config config;
  for (size_t i = 0;; ++i) {
    const std::vector<Knob> knobs = knobsUnder(*tiler, normal, soc, config);
    if (i == knobs.size()) return tileWith(*tiler, normal, soc, config);
    if (const auto value = other.values.find(knobs[i].name); value != other.values.end()) {
      config.values[knobs[i].name] = nearestValue(knobs[i], value->second);
    }
  }
}

Coordinates::Coordinates(const SearchSpace& space) {
  for (const auto& [knob, initial] : space.points.front().config.values) {
    Axis axis{!parseInteger(initial)};
    std::map<std::string, double> numbers;
    for (const SearchSpace::Point& point : space.points) {
      const std::string& value = point.config.choice(knob);
      axis.positions.push_back(axis.isNamed ? numbers.emplace(value, numbers.size()).first->second
                                            : logOf(parseInteger(value).value_or(0)));
    }
    addAxis(std::move(axis));
  }
  // What several knobs decide together often matters more than any one of them.
  Axis blocks{false};
  Axis isAlone{false};
  Axis bytes{false};
  for (const SearchSpace::Point& point : space.points) {
    blocks.positions.push_back(logOf(point.blockDim));
    // One block shares nothing and waits for nothing, so its time says little about that of two.
    isAlone.positions.push_back(point.blockDim == 1 ? 1 : 0);
    bytes.positions.push_back(logOf(point.ubBytes));
  }
  addAxis(std::move(blocks));
  addAxis(std::move(isAlone));
  fullness_ = addAxis(std::move(bytes));
}

std::vector<double> Coordinates::addAxis(Axis axis) {
  const auto [lowest, highest] = std::ranges::minmax(axis.positions);
  if (lowest == highest) return std::vector<double>(axis.positions.size());
  for (double& position : axis.positions) position = (position - lowest) / (highest - lowest);
  return axes_.emplace_back(std::move(axis)).positions;
}

bool Coordinates::makesNewChoice(size_t point, std::span<const size_t> others) const {
  return std::ranges::any_of(axes_, [&](const Axis& axis) {
    return axis.isNamed && std::ranges::none_of(others, [&](size_t other) {
             return axis.positions[other] == axis.positions[point];
           });
  });
}

size_t Coordinates::nearest(const SearchSpace& space, const Config& config) {
  const auto distanceTo = [&](const SearchSpace::Point& point) {
    double octaves = 0;
    for (const auto& [knob, value] : config.values) {
      const auto own = point.config.values.find(knob);
      if (own == point.config.values.end() || own->second == value) continue;
      const auto a = parseInteger(value);
      const auto b = parseInteger(own->second);
      octaves += a && b ? std::abs(logOf(*a) - logOf(*b)) : 4;
    }
    return octaves;
  };
  return std::ranges::min_element(space.points, {}, distanceTo) - space.points.begin();
}

}  // namespace tilescope
