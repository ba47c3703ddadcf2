// Opening the history of a million trials against that of ten thousand.

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <cmath>

#include "store/store.h"
#include "support/files.h"

namespace tilescope {
namespace {

constexpr double kMostRatio = 3;

/// Of a hundred workloads. The times are made up, for a device that does not exist.
void fill(const std::string& path, int64_t count) {
  std::vector<Trial> trials;
  for (int64_t i = 0; i < 100; ++i) {
    trials.push_back({.id = std::to_string(i),
                      .workload = {"mean", {i, 8}},
                      .config = {{{"cores", "2"}}},
                      .device = "fixture",
                      .outcome = {Verdict::Ok, "", std::vector(10, 12.345)}});
  }
  must(must(Store::open(path)).add(trials));
  must(must(Database::open(path))
           .query("WITH RECURSIVE copies (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE "
                  "n < ?) "
                  "INSERT INTO trials (uid, time, workload_id, environment_id, soc, config, cache, "
                  "verdict, detail, "
                  "stop_reason, samples_us) SELECT n || '-' || uid, time, workload_id, "
                  "environment_id, soc, config, cache, "
                  "verdict, detail, stop_reason, samples_us FROM copies CROSS JOIN trials",
                  {count / 100}));
}

bool compare(const char* what, const TrialFilter& filter, const TempFolder& folder) {
  std::array<double, 2> fastest = {INFINITY, INFINITY};
  for (int round = 0; round < 30; ++round) {
    const auto start = std::chrono::steady_clock::now();
    must(must(Store::open(folder / (round % 2 == 0 ? "small.db" : "large.db"))).trials(filter));
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    fastest[round % 2] = std::min(fastest[round % 2], took.count());
  }
  fmt::print("{}: {:.2f} ms of 10,000 trials, {:.2f} ms of 1,000,000; ratio {:.2f}, at most {}\n",
             what, fastest[0], fastest[1], fastest[1] / fastest[0], kMostRatio);
  return fastest[1] <= kMostRatio * fastest[0];
}

}  // namespace
}  // namespace tilescope

int main() {
  using namespace tilescope;
  const TempFolder folder;
  fill(folder / "small.db", 10'000);
  fill(folder / "large.db", 1'000'000);
  const bool ofAll = compare("The latest 500", {.limit = 500}, folder);
  const bool ofOne = compare("The latest 50 of a workload",
                             {.workload = Workload{"mean", {7, 8}}, .limit = 50}, folder);
  return ofAll && ofOne ? 0 : 1;
}
