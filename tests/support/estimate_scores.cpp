#include "support/estimate_scores.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "kernels/matmul/cost.h"
#include "run/sampling.h"
#include "support/neutral_form.h"
#include "timeline/pipe_model.h"
#include "timeline/verdict.h"

namespace tilescope {
namespace {

/// A row of a table that has no quoted cells.
class PublishedRow {
 public:
  PublishedRow(std::string_view header, std::string_view line) {
    const auto cells = splitAt(line, ",");
    const auto names = splitAt(header, ",");
    for (size_t i = 0; i < std::min(cells.size(), names.size()); ++i)
      cells_[lowerCase(names[i])] = cells[i];
  }

  std::string text(const std::string& name) const {
    return cells_.contains(name) ? cells_.at(name) : "";
  }
  std::optional<double> measuredUs() const { return parseDecimal(text("duration_us")); }

  Result<int64_t> positive(const std::string& name) const {
    const int64_t value = parseInteger(text(name)).value_or(0);
    if (value > 0) return value;
    return fail(Errc::BadCsv, "{} is '{}', and not a positive number", name, text(name));
  }

  Result<matmul::Problem> problem() const {
    matmul::Problem problem{.type = parseDataType(text("dtype")).value_or(DataType::Undefined)};
    problem.m = TS_TRY(positive("m"));
    problem.n = TS_TRY(positive("n"));
    problem.k = TS_TRY(positive("k"));
    problem.batch = positive("batch").value_or(1);
    TS_TRY(problem.check());
    return problem;
  }

  Result<double> estimateUs() const {
    const matmul::Problem sizes = TS_TRY(problem());
    const auto mhz = static_cast<double>(TS_TRY(positive("mhz")));
    if (!cells_.contains("base_m"))
      return matmul::forecastOf(sizes, TS_TRY(positive("cores")), mhz).microseconds;
    std::vector<int64_t> v;
    for (const char* name :
         {"blocks", "single_m", "single_n", "base_m", "base_n", "l1_ka", "l1_kb", "l1_buffers"})
      v.push_back(TS_TRY(positive(name)));
    const int64_t outputBytes =
        bytesOf(parseDataType(text("c_dtype")).value_or(sizes.outputType()));
    return matmul::estimateUs(
        sizes, {v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7] > 1, outputBytes}, mhz);
  }

 private:
  std::map<std::string, std::string> cells_;
};

struct Timed {
  double estimatedUs, measuredUs;
};

/// Where several tilings tie for the lowest estimate, their times are averaged.
double lossOf(const std::vector<Timed>& sweep) {
  const double lowest = std::ranges::min(sweep, {}, &Timed::estimatedUs).estimatedUs;
  double total = 0;
  double picks = 0;
  for (const Timed& each : sweep) {
    if (each.estimatedUs > lowest * (1 + 1e-9)) continue;
    total += each.measuredUs;
    ++picks;
  }
  return total / picks / std::ranges::min(sweep, {}, &Timed::measuredUs).measuredUs - 1;
}

Result<EstimateScores> scoreProducts(const std::vector<std::string_view>& lines) {
  EstimateScores scores;
  std::map<std::string, std::vector<Timed>> sweeps;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const PublishedRow row(lines.front(), line);
    const auto estimate = row.estimateUs();
    if (!estimate) return failIn(fmt::format("row {}", scores.rows.size() + 1), estimate.error());
    scores.rows.push_back({{"estimated_us", *estimate}});
    const auto measured = row.measuredUs();
    if (!measured) continue;
    scores.errors.push_back(std::abs(*estimate / *measured - 1));
    if (!row.text("sweep").empty()) sweeps[row.text("sweep")].push_back({*estimate, *measured});
  }
  for (const auto& [name, sweep] : sweeps) {
    if (sweep.size() >= 5) scores.losses[name] = lossOf(sweep);
  }
  return scores;
}

Json estimateCase(const Json& timingCase) {
  const timeline::Conditions conditions = conditionsOfCase(timingCase);
  const timeline::Estimate estimate =
      timeline::estimateFrom(recordOfCase(timingCase), conditions).estimate;
  const timeline::PipeModel model(conditions.chip, false);
  // A kernel that reads the clock itself sees nothing of its launch.
  const double unseenNs = timingCase.value("timer", "") == "system_cycle"
                              ? model.launch + model.dispatch + model.start
                              : 0;
  const auto busyUs = [&](timeline::Pipe pipe) {
    return estimate.microseconds * estimate.pipeShares[indexOf(pipe)];
  };
  return {{"id", timingCase.value("id", "")},
          {"estimated_us", estimate.microseconds - unseenNs / 1000},
          {"vec_us", busyUs(timeline::Pipe::Vector)},
          {"mte2_us", busyUs(timeline::Pipe::Mte2)}};
}

void countPairs(const std::vector<Timed>& family, EstimateScores& scores) {
  for (const Timed& faster : family) {
    for (const Timed& slower : family) {
      if (slower.measuredUs <= 1.1 * faster.measuredUs) continue;
      const double ratio = slower.estimatedUs / faster.estimatedUs;
      ++(ratio > 1.01       ? scores.rightPairs
         : 1 / ratio > 1.01 ? scores.wrongPairs
                            : scores.tiedPairs);
    }
  }
}

/// The 950 was not fitted, and the host's clock serves for order only.
Result<EstimateScores> scoreCases(const std::vector<std::string_view>& lines) try {
  EstimateScores scores;
  std::map<std::string, std::vector<Timed>> families;
  for (const std::string_view line : lines) {
    const Json timingCase = TS_TRY(parseJson(line));
    const double estimate = scores.rows.emplace_back(estimateCase(timingCase))["estimated_us"];
    const Json measured = timingCase.value("measured", Json()).is_object()
                              ? timingCase["measured"].value("duration_us", Json())
                              : Json();
    if (!measured.is_number() ||
        !timeline::PipeModel(conditionsOfCase(timingCase).chip, false).isFitted)
      continue;
    if (timingCase.value("timer", "") != "host_clock")
      scores.errors.push_back(std::abs(estimate / measured.get<double>() - 1));
    if (timingCase.value("ranked", false))
      families[timingCase.at("family")].push_back({estimate, measured});
  }
  for (const auto& [name, family] : families) countPairs(family, scores);
  return scores;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace

std::string EstimateScores::summary() const {
  if (errors.empty()) return {};
  std::string text = fmt::format(
      "{} measured rows: the error is {:.1f}% at the median, and {:.1f}% at the 90th percentile\n",
      errors.size(), 100 * quantile(errors, 0.5), 100 * quantile(errors, 0.9));
  for (const auto& [sweep, loss] : losses)
    text += fmt::format("{}: the pick loses {:.1f}%\n", sweep, 100 * loss);
  if (rightPairs + tiedPairs + wrongPairs > 0)
    text += fmt::format("Pairs: {} right, {} tied, {} wrong\n", rightPairs, tiedPairs, wrongPairs);
  return text;
}

Result<EstimateScores> scoreEstimates(const std::string& text) {
  std::vector<std::string_view> lines = splitAt(text, "\n");
  std::erase(lines, "");
  if (lines.empty()) return fail(Errc::BadCsv, "the file is empty");
  return lines.front().starts_with('{') ? scoreCases(lines) : scoreProducts(lines);
}

}  // namespace tilescope
