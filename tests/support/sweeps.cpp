#include "support/sweeps.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "tune/strategy.h"

namespace tilescope {

RecordedSweep RecordedSweep::read(const std::filesystem::path& file) {
  RecordedSweep sweep;
  const std::vector<Json> lines = jsonLinesOf(file);
  const Json& knobs = lines.front()["knobs"];
  for (const Json& line : std::span(lines).subspan(1)) {
    Json config;
    for (size_t i = 0; i < knobs.size(); ++i) config[knobs[i].get<std::string>()] = line[3 + i];
    sweep.timesUs.push_back(line[0]);
    sweep.space.points.push_back({must(configFromJson(config)), "", line[1], line[2]});
  }
  return sweep;
}

std::vector<std::filesystem::path> RecordedSweep::files() {
  std::vector<std::filesystem::path> all(
      std::filesystem::directory_iterator(sourceFolder() / "tests/benchmarks/sweeps"), {});
  std::ranges::sort(all);
  return all;
}

std::vector<double> RecordedSweep::trialsNeeded(const std::string& strategy) const {
  const double goal = std::ranges::min(timesUs) * kNear;
  std::vector<double> counts;
  for (uint64_t seed = 1; seed <= 20; ++seed) {
    const auto search = must(makeStrategy(strategy, space, seed));
    counts.push_back(1);
    for (size_t point = 0; timesUs[point] > goal; ++counts.back()) {
      search->tell(point, timesUs[point] / timesUs.front());
      point = *search->propose();
    }
  }
  return counts;
}

}  // namespace tilescope
