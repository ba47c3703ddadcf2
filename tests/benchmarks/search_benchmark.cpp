// `search-benchmark record FOLDER` measures every Plan of the workloads that the strategy was
// developed on, and `record-held-out FOLDER` every Plan of those that it is judged on.
// `search-benchmark FILE` replays our strategies on one such record, and prints JSON.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "kernels/operators.h"
#include "run/runner.h"
#include "support/files.h"
#include "support/sweeps.h"

namespace tilescope {
namespace {

/// All Plans are sampled in turn, so that the machine's drift falls on all alike.
void record(const Workload& work, const KnobValues& tries, const std::filesystem::path& file) {
  const OperatorSet operators = builtinOperators();
  const Soc soc = must(findSoc(kDefaultSoc));
  const SearchSpace space = must(enumerateConfigs(operators, work, soc, {}, tries));
  WorkerRun request{"cpu", soc.name, soc.architecture, soc.cores, must(operators.normalise(work))};
  request.sampling = {.minSamples = 121, .maxSamples = 121, .coldCache = false};
  for (const SearchSpace::Point& point : space.points) {
    request.candidates.push_back(
        {point.config, must(must(operators.tile(work, soc, point.config)).plan).launch});
  }
  const std::vector<Trial> trials = must(Runner(localWorkerCommand()).run(request));

  Json head = {{"workload", request.workload.text()},
               {"soc", soc.name},
               {"measured_on", trials.front().outcome.provenance.model + ", warm cache"},
               {"columns", {"median_us", "block_dim", "ub_bytes", "then the knobs"}}};
  for (const auto& [knob, value] : space.points.front().config.values)
    head["knobs"].push_back(knob);
  std::string text = compactJson(head) + "\n";
  for (size_t i = 0; i < trials.size(); ++i) {
    Json line = {trials[i].outcome.medianUs().value(), space.points[i].blockDim,
                 space.points[i].ubBytes};
    for (const Json& value : Json(trials[i].config)) line.push_back(value);
    text += compactJson(line) + "\n";
  }
  must(writeFile(file, text));
}

void recordAll(const std::map<std::string, Workload>& workloads,
               const std::filesystem::path& folder) {
  for (const auto& [name, work] : workloads) record(work, {}, folder / (name + ".jsonl"));
}

void recordDevelopmentSweeps(const std::filesystem::path& folder) {
  using enum DataType;
  const KnobValues moreCores = {
      {"cores", {"1", "2", "3", "4", "5", "6", "8", "12", "16", "24", "32", "48", "72"}}};
  record({"mean", {2048, 1024}}, moreCores, folder / "mean.jsonl");
  // Past a few hundred rows a tile's size no longer counts, and a fifth of all Plans would tie.
  KnobValues smallTiles = moreCores;
  smallTiles["rows_per_tile"] = {"1",  "2",  "3",  "4",  "6",  "8",   "12", "16",
                                 "24", "32", "48", "64", "96", "128", "256"};
  smallTiles["base_bytes"] = {"4096", "8192"};
  record({"broadcast", {16384, 1}, Float32, {{"to", {16384, 4}}}}, smallTiles,
         folder / "broadcast.jsonl");
  record({"split", {2048, 256}, Float32, {{"axis", {1}}, {"sizes", std::vector<int64_t>(32, 8)}}},
         {}, folder / "split.jsonl");
  record({"bincount", {1 << 16}, Float32, {{"bins", {100'000}}}}, {}, folder / "bincount.jsonl");
  const std::map<std::string, Workload> workloads = {
      {"mean_long_rows", {"mean", {256, 3072}}},
      {"mean_short_rows", {"mean", {8192, 96}, Float16}},
      {"broadcast_rows", {"broadcast", {1, 1024}, Float32, {{"to", {512, 1024}}}}},
      {"broadcast_middle", {"broadcast", {64, 1, 32}, Float16, {{"to", {64, 128, 32}}}}},
      {"split_even", {"split", {512, 768}, Float32, {{"axis", {1}}, {"sizes", {256, 256, 256}}}}},
      {"split_uneven", {"split", {4096, 60}, Float32, {{"axis", {1}}, {"sizes", {4, 8, 16, 32}}}}},
      {"bincount_few_bins", {"bincount", {1 << 17}, Float32, {{"bins", {256}}}}},
      {"bincount_many_bins", {"bincount", {1 << 15}, Float32, {{"bins", {20'000}}}}},
      {"mean_wide", {"mean", {96, 8000}, Float16}},
      {"mean_tall", {"mean", {6000, 160}}},
      {"broadcast_columns", {"broadcast", {2048, 1}, Float32, {{"to", {2048, 192}}}}},
      {"broadcast_outer", {"broadcast", {1, 48, 64}, Float16, {{"to", {200, 48, 64}}}}},
      {"split_halves", {"split", {1024, 512}, Float16, {{"axis", {1}}, {"sizes", {256, 256}}}}},
      {"split_mixed",
       {"split", {1500, 200}, Float32, {{"axis", {1}}, {"sizes", {2, 6, 12, 20, 60, 100}}}}},
      {"bincount_small", {"bincount", {50'000}, Float32, {{"bins", {1000}}}}},
      {"bincount_large", {"bincount", {100'000}, Float32, {{"bins", {40'000}}}}}};
  recordAll(workloads, folder);
}

/// These were chosen before any was measured, and have the knobs' own values. Never adjust the
/// strategy on them: if you must, they become development sweeps, and a new list is due.
void recordHeldOutSweeps(const std::filesystem::path& folder) {
  using enum DataType;
  const std::map<std::string, Workload> workloads = {
      {"mean_square", {"mean", {768, 768}}},
      {"mean_narrow", {"mean", {20'000, 40}, Float16}},
      {"mean_columns", {"mean", {1200, 512}, Float32, {{"axes", {0}}}}},
      {"broadcast_bias", {"broadcast", {1, 384}, Float16, {{"to", {1500, 384}}}}},
      {"broadcast_scale", {"broadcast", {6000, 1}, Float32, {{"to", {6000, 48}}}}},
      {"broadcast_mask", {"broadcast", {16, 1, 128}, Float32, {{"to", {16, 96, 128}}}}},
      {"split_thirds", {"split", {700, 576}, Float16, {{"axis", {1}}, {"sizes", {192, 192, 192}}}}},
      {"split_heads",
       {"split", {900, 384}, Float32, {{"axis", {1}}, {"sizes", std::vector<int64_t>(12, 32)}}}},
      {"split_box", {"split", {3000, 85}, Float32, {{"axis", {1}}, {"sizes", {4, 1, 80}}}}},
      {"bincount_classes", {"bincount", {80'000}, Float32, {{"bins", {80}}}}},
      {"bincount_words", {"bincount", {20'000}, Float32, {{"bins", {30'000}}}}},
      {"bincount_levels", {"bincount", {150'000}, Float32, {{"bins", {4096}}}}}};
  recordAll(workloads, folder);
}

}  // namespace
}  // namespace tilescope

int main(int argc, char** argv) {
  using namespace tilescope;
  if (argc == 3 && std::string_view(argv[1]) == "record") {
    recordDevelopmentSweeps(argv[2]);
    return 0;
  }
  if (argc == 3 && std::string_view(argv[1]) == "record-held-out") {
    recordHeldOutSweeps(argv[2]);
    return 0;
  }
  if (argc != 2) return 2;
  const RecordedSweep sweep = RecordedSweep::read(argv[1]);
  fmt::print("{}\n", compactJson({{"guided", sweep.trialsNeeded("guided")},
                                  {"random", sweep.trialsNeeded("random")}}));
}
