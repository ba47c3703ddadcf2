// `search-benchmark record FOLDER` measures every Plan of four workloads on the CPU.
// `search-benchmark FILE` replays our strategies on one such record, and prints JSON.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "kernels/operators.h"
#include "session/workbench.h"
#include "support/files.h"
#include "support/sweeps.h"

namespace tilescope {
namespace {

/// All Plans are sampled in turn, so that the machine's drift falls on all alike.
void record(const Workload& work, const KnobValues& tries, const std::filesystem::path& file) {
  const OperatorSet operators = builtinOperators();
  const Soc soc = must(findSoc(kDefaultSoc));
  const SearchSpace space = must(enumerateConfigs(operators, work, soc, {}, tries));
  RunRequest request{"cpu", soc.name, soc.architecture, must(operators.normalise(work))};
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

void recordAll(const std::filesystem::path& folder) {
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
}

}  // namespace
}  // namespace tilescope

int main(int argc, char** argv) {
  using namespace tilescope;
  if (argc == 3 && std::string_view(argv[1]) == "record") {
    recordAll(argv[2]);
    return 0;
  }
  if (argc != 2) return 2;
  const RecordedSweep sweep = RecordedSweep::read(argv[1]);
  fmt::print("{}\n", compactJson({{"guided", sweep.trialsNeeded("guided")},
                                  {"random", sweep.trialsNeeded("random")}}));
}
