#include "base/text.h"
#include "flags/commands.h"
#include "flags/shared_flags.h"

namespace tilescope {
namespace {

constexpr const char* kOperandHelp = "An operator or a manifest, or with --node a graph";

void addSearch(Syntax& syntax, SearchOptions& search) {
  const auto readTries = [&search](const std::string& word) -> Status {
    for (const auto& [knob, values] : TS_TRY(parseKnobValues({word}))) search.tries[knob] = values;
    return {};
  };
  const auto writeTries = [&search] {
    Flag::Words words;
    for (const auto& [knob, values] : search.tries) words.push_back(knob + "=" + join(values, ","));
    return words;
  };
  syntax.startGroup("Search");
  syntax.add("--strategy", search.strategy, "How to choose the next Plan")
      .oneOf({"guided", "random", "exhaustive"})
      .withDefault();
  syntax
      .add("--trials", search.trials,
           "Most Plans to screen for a workload; by default " +
               std::to_string(SearchOptions::kUsualTrials))
      .atLeast(1);
  syntax.add("--seconds", search.seconds, "Most time to screen a workload for").above(0);
  syntax.add("--search-seed", search.seed, "The seed of the order in which Plans are tried");
  syntax.add({"--try", "The values to try for a knob", Flag::Kind::List, readTries, writeTries})
      .as("NAME=A,B");
  syntax.add("--fresh", search.isFresh, "Measure again what is stored");
}

void addRange(Syntax& syntax, api::TuneRange& range) {
  const auto read = [&range](const std::string& word) -> Status {
    const auto parts = splitAt(word, "=");
    if (parts.size() != 2 || parts[0].empty())
      return fail(Errc::Usage, "write --range NAME=FIRST~LAST, not '{}'", word);
    range.dimension = parts[0];
    range.sizes = TS_TRY(parseDimRange(parts[1]));
    return {};
  };
  const auto write = [&range] {
    return range.dimension.empty() ? Flag::Words()
                                   : Flag::Words{range.dimension + "=" + range.sizes.text()};
  };
  syntax.startGroup("A range of sizes");
  syntax.add({"--range", "Derive thresholds over a dimension", Flag::Kind::Text, read, write})
      .as("NAME=A~B");
  syntax.add("--points", range.points, "How many sizes to tune")
      .atLeast(2)
      .atMost(1000)
      .withDefault();
  syntax.add("--within", range.within, "The share by which a step may trail the best")
      .atLeast(0)
      .withDefault();
}

}  // namespace

void describe(Syntax& syntax, api::TileRequest& request) {
  syntax.setCommand("tile", "Plan an operator's tiling");
  addWorkload(syntax, request.workload, kOperandHelp);
  addTarget(syntax, request.target);
  syntax.add("--requests", request.formulaRequests,
             "Answer JSON lines with CANN's formulas; - is standard input");
  syntax.add("--symbolic", request.keepsSizesFree, "Leave a node's free sizes as expressions");
  addOutput(syntax, request.output,
            "Export the tiling record as .bin, .json or .h, or a picture as .svg");
}

void describe(Syntax& syntax, api::RunRequest& request) {
  syntax.setCommand("run", "Run a tiling, check its result, time it and store the trial");
  addWorkload(syntax, request.workload, kOperandHelp).required();
  addTarget(syntax, request.target);
  addWarm(syntax, request.target);
  syntax.add("--session", request.sessionFile, "Add the run to this session file");
  // A user's kernel may have had an argument of this name first.
  if (!syntax.has("--trace"))
    syntax.add("--trace", request.trace,
               "Write the emulator's timeline as a .json file for Perfetto or MindStudio Insight");
}

void describe(Syntax& syntax, api::WorkloadsRequest& request) {
  syntax.setCommand("workloads",
                    "List a graph's distinct workloads, and the nodes that cannot be run");
  addFile(syntax, request.source);
  addBindings(syntax, request.moreBindings, "Also under this binding");
  addSoc(syntax, request.soc);
}

void describe(Syntax& syntax, api::DevicesRequest& request) {
  syntax.setCommand("devices", "List the devices that kernels can run on");
  syntax.add("--self-test", request.runsSelfTest,
             "Check and time each kernel, and on an NPU a tiny model");
  addOutput(syntax, request.output,
            "Write the self-test as a .txt file for a bug report, free of your own names");
  addDevices(syntax, request.devices, /*takesSeveral=*/true);
}

void describe(Syntax& syntax, api::NewKernelRequest& request) {
  syntax.setCommand("new-kernel", "Write a kernel to start from, or draft a manifest for your own");
  syntax.add("NAME", request.folder, "The name of the kernel, and of the folder to make")
      .required();
  syntax.add("--from", request.from,
             "An Ascend C source or an operator project to draft a manifest for");
  syntax.add("--entry", request.entry, "The entry to draft for, if the source has several");
}

void describe(Syntax& syntax, api::SocsRequest& request) {
  syntax.setCommand("socs", "List the chips that tilings can be planned for");
  addSoc(syntax, request.soc);
}

void describe(Syntax& syntax, api::TuneRequest& request) {
  syntax.setCommand("tune", "Search for the fastest tiling of a workload, or of all in a graph");
  addWorkload(syntax, request.workload, "An operator, a manifest or a graph");
  addTarget(syntax, request.target, /*takesSeveralDevices=*/true);
  addWarm(syntax, request.target);
  syntax.add("--session", request.sessionFile, "Add the tunings to this session file");
  addOutput(syntax, request.output, "Write a report; with --range, the thresholds as .json or .h");
  addSearch(syntax, request.search);
  syntax.startGroup("A whole graph");
  addBindings(syntax, request.moreBindings, "Also under this binding");
  syntax.add("--profile", request.profile.paths,
             "Rank the workloads by this msprof file; with no graph, tune its rows");
  syntax.add("--top", request.top, "Only so many of the heaviest").atLeast(1);
  addShard(syntax, request.shard, "Only this part of the workloads");
  addRange(syntax, request.range);
}

}  // namespace tilescope
