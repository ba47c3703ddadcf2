// The commands and their flags. This is the only file that includes CLI11, which is slow to
// compile.

#include "cli/parser.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "base/version.h"
#include "cli/context.h"

namespace tilescope {
namespace {

constexpr const char* kFileHelp = "A graph in any format, a folder of GE dumps, or a session";

class Parser {
 public:
  Parser(Arguments& arguments, const OperatorSet& operators)
      : args_(arguments), operators_(operators) {
    app.set_version_flag("--version", std::string("tilescope ") + kVersion);
    app.require_subcommand(1);
    app.add_flag("--json", args_.json, "Print one JSON document");
    declareGraphCommands();
    declareCutCommands();
    declareRunCommands();
    declareTuneCommand();
    declareRecordCommands();
    command("completion", "Print the completion script for a shell", completionCommand)
        .add_option("SHELL", args_.target, "bash or zsh")
        ->required()
        ->check(CLI::IsMember({"bash", "zsh"}));
    command("man", "Print the manual page", manCommand);
    app.footer("`tilescope COMMAND --help` has a command's flags, with examples.");
  }

  CLI::App app{"Shows how Huawei's Graph Engine cuts a model, and tiles and times its kernels.",
               "tilescope"};
  Command chosen = nullptr;

 private:
  CLI::App& command(const char* name, const char* help, Command run) {
    CLI::App& sub = *app.add_subcommand(name, help);
    sub.add_flag("--json", args_.json, "Print one JSON document");
    // Every command takes these, so that a script can pass the same to all.
    sub.add_option("--db", args_.database,
                   "The database of trials; by default in your XDG data folder");
    sub.add_option("--soc", args_.soc,
                   "The chip to plan for: a name from `socs`, or a CANN platform .ini file");
    repeated(sub, "--kernel", args_.kernels, "FILE",
             "Add a kernel of your own, by its .toml manifest");
    sub.add_flag("--trust", args_.trustsKernels,
                 "Let the kernels that a session names run their code");
    std::string examples = "Examples:";
    for (const std::string& example : examplesOf(name)) examples += "\n  " + example;
    sub.footer(examples);
    sub.callback([this, run] { chosen = run; });
    return sub;
  }

  CLI::App& fileCommand(const char* name, const char* help, Command run) {
    CLI::App& sub = command(name, help, run);
    sub.add_option("FILE", args_.target, kFileHelp)->required();
    addSettings(sub, args_.settings);
    return sub;
  }

  static CLI::Option* repeated(CLI::App& sub, const std::string& flag,
                               std::vector<std::string>& values, const char* form,
                               const std::string& help) {
    // Otherwise the flag would swallow a file name after it.
    return sub.add_option(flag, values, help)->allow_extra_args(false)->type_name(form);
  }

  static void addSettings(CLI::App& sub, SettingFlags& flags, const std::string& prefix = "--") {
    CLI::App& group = *sub.add_option_group(prefix == "--" ? "Reading and cutting"
                                                           : "The same, for the second graph only");
    repeated(group, prefix + "dim", flags.dims, "NAME=N",
             "Bind a free dimension to a size or a range, as 1~8");
    repeated(group, prefix + "input-shape", flags.inputShapes, "SHAPES",
             "Bind whole inputs, as ATC does: \"x:1,3,-1,-1;y:1~8\"");
    group.add_flag(prefix + "ignore-stored-shapes", flags.ignoreStoredShapes,
                   "Infer ONNX shapes from the inputs alone");
    for (const OptionInfo& option : partitionOptionInfos()) {
      std::string flag = prefix + option.name;
      std::ranges::replace(flag, '_', '-');
      const auto set = [&flags, name = option.name](const std::string& value) {
        flags.options[name] = value;
      };
      if (option.isSwitch) {
        group.add_flag_function(
            flag, [set](int64_t count) { set(count > 0 ? "true" : "false"); }, option.help);
      } else {
        group.add_option_function<std::string>(flag, set, option.help)->type_name("VALUE");
      }
    }
    repeated(group, prefix + "force-dynamic", flags.forcedNodes, "NODE",
             "Cut as if the node were forced to be dynamic");
    repeated(group, prefix + "engine", flags.engines, "NODE=ENGINE",
             "Set a node's engine; DNN_VM_HOST_CPU, or host, makes it dynamic");
    repeated(group, prefix + "without", flags.removedCauses, "CAUSE",
             "Cut as if a root cause were removed: dim:NAME or node:NAME");
    group.add_option(prefix + "traits", flags.traitsFile, "JSON that extends the operator traits")
        ->type_name("FILE");
  }

  void addDevice(CLI::App& sub, bool takesSeveral = false) {
    CLI::App& group = *sub.add_option_group("Device");
    CLI::Option* device = repeated(group, "--device", args_.devices, "DEVICE",
                                   "Where to run: cpu, ascend_emu, ascend:0, cuda:0, "
                                   "ssh://HOST/ascend:0, slurm://NODE/ascend:0");
    if (!takesSeveral) device->expected(1)->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    const auto setWorker = [this](const std::string& text) {
      args_.workerCommand = shellWords(text).value_or(std::vector<std::string>());
      if (args_.workerCommand.empty())
        throw CLI::ValidationError("--worker-command is not a command");
    };
    group
        .add_option_function<std::string>(
            "--worker-command", setWorker,
            "How to start the worker, as 'docker exec -i npu tilescope-worker'")
        ->type_name("COMMAND");
    group.add_option("--timeout", args_.timeoutSeconds, "Seconds after which a trial is given up")
        ->check(CLI::Range(0.001, 1e6))
        ->capture_default_str();
  }

  void addWarm(CLI::App& sub) {
    sub.add_flag("--warm", args_.warmCache, "Leave the tensors in the cache between samples");
  }

  void addLimit(CLI::App& sub, const char* help) {
    sub.add_option("--limit", args_.limit, help)->check(CLI::PositiveNumber)->capture_default_str();
  }

  void addProfiles(CLI::App& sub, const char* help) {
    sub.add_option("--profile", args_.profiles, help)->allow_extra_args(false)->type_name("FILE");
  }

  void addWorkload(CLI::App& sub) {
    sub.add_option("--node", args_.node, "Take the workload from this node of the graph");
    repeated(sub, "--knob", args_.knobs, "NAME=VALUE", "Set a tiling knob; `tile` lists them");
    sub.add_option("--operand", args_.operand,
                   "Which input of the node, where several are broadcast");
    std::map<std::string, std::string> helps = {
        {"shape", "The input's shape, as 4,50"},
        {"dtype", "The data type; float32 by default"},
        {"distribution", "Of the input values: uniform, zipf, constant or sorted"},
        {"seed", "Of the input values"}};
    for (const Operator& op : operators_.all()) {
      for (const OperatorArgument& argument : op.tiler->arguments()) {
        helps[argument.name] += "For " + op.name + ": " + argument.help.text() + ". ";
      }
    }
    CLI::App& group = *sub.add_option_group("Workload");
    for (const auto& [name, help] : helps) {
      const auto set = [this, key = name](const std::string& value) {
        args_.workload.values[key] = value;
      };
      group.add_option_function<std::string>("--" + name, set, help)->type_name("VALUE");
    }
    repeated(group, "--input", args_.workload.inputs, "[NAME=]FILE",
             "Take an input's values from a .npy file");
    addSettings(sub, args_.settings);
  }

  void declareGraphCommands() {
    CLI::App& inspect = fileCommand(
        "inspect", "Count a graph's nodes, and show its inputs and shapes", inspectCommand);
    inspect.add_flag("--shapes", args_.showsShapes, "List every tensor's shape");
    inspect.add_flag("--nodes", args_.showsNodes, "List every node");

    CLI::App& diff = fileCommand("diff", "Compare two graphs, or two cuts of one", diffCommand);
    diff.add_option("SECOND", args_.second, "By default FILE again, under the --after- flags");
    diff.add_flag("--exit-code", args_.failsOnChange, "Exit with 1 if anything differs");
    addSettings(diff, args_.settingsAfter, "--after-");

    CLI::App& extract = fileCommand(
        "extract", "List a node's neighbourhood, or all between two nodes", extractCommand);
    extract.add_option("NODE", args_.second, "The node to start from")->required();
    extract.add_option("TO", args_.farNode, "The node at the other end");
    extract.add_option("--radius", args_.radius, "How many edges away")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    extract.add_option("-o,--output", args_.output, "Also write a .dot, .svg or .json file");

    CLI::App& stages =
        command("stages", "Order a folder of GE dumps, and find where a node turned dynamic",
                stagesCommand);
    stages.add_option("FOLDER", args_.target, "Where GE wrote its dumps")->required();
    stages.add_option("NODE", args_.second, "The node to follow");

    CLI::App& gears = command("gears", "Choose the gears that waste least padding on real requests",
                              gearsCommand);
    gears
        .add_option("CSV", args_.gears.requests,
                    "A row for each request, a column for each dimension")
        ->required();
    gears.add_option("--budget", args_.gears.budget, "The most gears to use")
        ->capture_default_str();
    repeated(gears, "--max", args_.gears.caps, "NAME=N",
             "Leave requests above this size uncovered");
    repeated(gears, "--align", args_.gears.multiples, "[NAME=]N",
             "Make the gears multiples of N: in one dimension, or in all that vary but the batch");
    repeated(gears, "--columns", args_.gears.columns, "A,B",
             "The columns that are dimensions; DIMENSION=COLUMN if the model names one otherwise")
        ->delimiter(',');
    gears.add_option("--model", args_.target, "Write the flags for this graph's inputs");
    gears.add_option("-o,--output", args_.output, "Also plot waste against budget, as .svg");
    addSettings(gears, args_.settings);
  }

  void declareCutCommands() {
    CLI::App& partition = fileCommand(
        "partition", "Cut a graph into static and dynamic clusters, as GE does", partitionCommand);
    partition.add_option("-o,--output", args_.output,
                         "Export the cut: .txt (a GE dump), .dot, .svg or .json");
    partition
        .add_option("--min-static-share", args_.minStaticShare,
                    "Exit with 1 below this share, from 0 to 1")
        ->check(CLI::Range(0.0, 1.0));
    partition.add_option("--check-against", args_.geDump,
                         "Compare with GE's After_DSP dump; exit with 1 if they differ");
    partition.add_option("--session", args_.sessionFile,
                         "Record the settings in this session file");

    fileCommand("explain", "Rank a graph's root causes, or say why one node is dynamic",
                explainCommand)
        .add_option("NODE", args_.second, "The node to explain");

    CLI::App& sweep =
        fileCommand("sweep", "Try every threshold and sort, and recommend a setting", sweepCommand);
    repeated(sweep, "--also", args_.extraBindings, "BINDING",
             "Also sweep under this binding: batch=1,seq=128");
    sweep.add_option("--dynamic-node-us", args_.costs.dynamicNodeUs, "Host cost of a dynamic node")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    sweep
        .add_option("--static-launch-us", args_.costs.staticLaunchUs,
                    "Host cost of a static cluster")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
  }

  void declareRunCommands() {
    constexpr const char* kTargetHelp = "An operator or a manifest, or with --node a graph";
    CLI::App& tile = command("tile", "Plan an operator's tiling", tileCommand);
    tile.add_option("--requests", args_.requestsFile,
                    "Answer JSON lines with CANN's formulas; - is standard input")
        ->excludes(tile.add_option("OP", args_.target, kTargetHelp));
    tile.add_flag("--symbolic", args_.keepsSizesFree, "Leave a node's free sizes as expressions");
    tile.add_option("-o,--output", args_.output,
                    "Export the tiling record as .bin, .json or .h, or a picture as .svg");
    addWorkload(tile);
    addDevice(tile);

    CLI::App& run =
        command("run", "Run a tiling, check its result, time it and store the trial", runCommand);
    run.add_option("OP", args_.target, kTargetHelp)->required();
    run.add_option("--session", args_.sessionFile, "Add the run to this session file");
    addWarm(run);
    addWorkload(run);
    addDevice(run);

    repeated(fileCommand("workloads",
                         "List a graph's distinct workloads, and the nodes that cannot be run",
                         workloadsCommand),
             "--also", args_.extraBindings, "BINDING", "Also under this binding: batch=1,seq=128");

    CLI::App& devices =
        command("devices", "List the devices that kernels can run on", devicesCommand);
    devices.add_flag("--self-test", args_.testsDevices,
                     "Check and time each kernel, for a bug report");
    addDevice(devices, true);
    command("new-kernel", "Write a working kernel and its manifest, to start from",
            newKernelCommand)
        .add_option("NAME", args_.target, "Of the kernel, and of the folder to make")
        ->required();
    command("socs", "List the chips that tilings can be planned for", socsCommand);
  }

  void declareTuneCommand() {
    CLI::App& tune = command(
        "tune", "Search for the fastest tiling of a workload, or of all in a graph", tuneCommand);
    tune.add_option("OP", args_.target, "An operator or a graph");
    tune.add_option("--session", args_.sessionFile, "Add the tunings to this session file");
    tune.add_option("-o,--output", args_.output,
                    "Write a report; with --range, the thresholds as .json or .h");
    addWarm(tune);

    CLI::App& search = *tune.add_option_group("Search");
    search.add_option("--strategy", args_.search.strategy, "guided, random or exhaustive")
        ->transform(CLI::IsMember({"guided", "random", "exhaustive"}, CLI::ignore_case))
        ->capture_default_str();
    search
        .add_option("--trials", args_.search.trials,
                    "Most Plans to screen for a workload; by default " +
                        std::to_string(SearchOptions::kUsualTrials))
        ->check(CLI::PositiveNumber);
    search.add_option("--seconds", args_.search.seconds, "Most time to screen a workload for")
        ->check(CLI::PositiveNumber);
    search.add_option("--search-seed", args_.search.seed, "Of the order in which Plans are tried");
    repeated(search, "--try", args_.tries, "NAME=A,B", "The values to try for a knob");
    search.add_flag("--fresh", args_.search.isFresh, "Measure again what is stored");

    CLI::App& model = *tune.add_option_group("A whole graph");
    repeated(model, "--also", args_.extraBindings, "BINDING",
             "Also under this binding: batch=1,seq=128");
    addProfiles(model, "Rank the workloads by this msprof file; with no graph, tune its rows");
    model.add_option("--top", args_.top, "Only so many of the heaviest")
        ->check(CLI::PositiveNumber);
    model.add_option("--shard", args_.shard, "Only this part of the workloads")->type_name("I/N");

    CLI::App& range = *tune.add_option_group("A range of sizes");
    range.add_option("--range", args_.range, "Derive thresholds over a dimension")
        ->type_name("NAME=A~B");
    range.add_option("--points", args_.points, "How many sizes to tune")
        ->check(CLI::Range(2, 1000))
        ->capture_default_str();
    range.add_option("--within", args_.within, "The share by which a step may trail the best")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    addWorkload(tune);
    addDevice(tune, true);
  }

  void declareRecordCommands() {
    CLI::App& replay = command(
        "replay",
        "Repeat a session; exit with 1 on a changed cut or Plan, a wrong result or a slow-down",
        replayCommand);
    replay.add_option("SESSION", args_.target, "A session file")->required();
    replay.add_flag("--no-measure", args_.skipsMeasuring, "Compare the cut and the Plans only");
    replay.add_flag("--retune", args_.replay.searchesAgain, "Repeat each tuning's search");
    replay.add_option("--graph", args_.graph, "Use this graph in place of the session's")
        ->type_name("FILE");
    replay
        .add_option("--max-slowdown", args_.replay.tolerance,
                    "The share by which a kernel may be slower than saved")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    replay.add_option("--shard", args_.shard, "Only this part of the runs and tunings")
        ->type_name("I/N");
    replay.add_option("--junit", args_.junit, "Write the checks as JUnit XML")->type_name("FILE");
    replay.add_option("-o,--output", args_.output, "Also write a report");
    addDevice(replay);

    CLI::App& report =
        fileCommand("report", "Write a report, or one that compares two sessions", reportCommand);
    report.add_option("-o,--output", args_.output, "An .html, .pdf, .md, .csv or .json file")
        ->required();
    report.add_option("--against", args_.second, "The earlier session or graph to compare with")
        ->type_name("FILE");

    CLI::App& profile =
        command("profile", "Rank the operators of an msprof file, and join it to its graph",
                profileCommand);
    profile
        .add_option("FILE", args_.profiles,
                    "op_summary, kernel_details or a summary table, or their folder")
        ->required();
    profile.add_option("--graph", args_.graph, "The graph that was profiled")->type_name("FILE");
    profile.add_option("-o,--output", args_.output, "Draw the graph coloured by time, as .svg");
    addLimit(profile, "Most rows in a table");
    addSettings(profile, args_.settings);

    CLI::App& estimate =
        command("estimate", "Fit the cost model to a profile or to stored trials", estimateCommand);
    estimate.add_option("OP", args_.target,
                        "Also estimate this operator, or with --node a graph's");
    addProfiles(estimate, "Fit to this msprof file, not to the device's trials");
    addWarm(estimate);
    addWorkload(estimate);
    addDevice(estimate);

    CLI::App& database =
        command("db", "List, merge, check or prune the stored trials", databaseCommand);
    database.add_option("ACTION", args_.second, "What to do; list by default")
        ->check(CLI::IsMember({"list", "merge", "check", "prune"}));
    database.add_option("FILES", args_.files, "For merge: the databases to add");
    addLimit(database, "For list: how many of the latest");
    database.add_option("--op", args_.target, "For list: only this operator's");
    repeated(database, "--device", args_.devices, "DEVICE", "For list: only this device's");
    database.add_flag("--stale", args_.prune.stale,
                      "For prune: those of a replaced kernel, driver or toolchain");
    database.add_flag("--failed", args_.prune.failed, "For prune: those whose verdict is not ok");
    database.add_option("--before", args_.prune.before, "For prune: those before a day")
        ->type_name("YYYY-MM-DD");
  }

  Arguments& args_;
  const OperatorSet& operators_;
};

void addFlagsOf(const CLI::App& app, CommandInfo& command) {
  for (const CLI::Option* option : app.get_options()) {
    const std::string name = option->get_name();
    if (name == "--help") continue;
    (option->get_positional() ? command.operands : command.flags)
        .push_back({name, option->get_description(), option->get_items_expected_max() > 0});
  }
  for (const CLI::App* group : app.get_subcommands({})) addFlagsOf(*group, command);
}

std::vector<CommandInfo> commandsOf(const CLI::App& app) {
  std::vector<CommandInfo> commands;
  for (const CLI::App* sub : app.get_subcommands({})) {
    commands.push_back({sub->get_name(), sub->get_description()});
    addFlagsOf(*sub, commands.back());
  }
  return commands;
}

Status checkFlagsDiffer(const std::vector<CommandInfo>& commands) {
  for (const CommandInfo& command : commands) {
    std::set<std::string> names;
    for (const CommandInfo::Flag& flag : command.flags) {
      if (names.insert(flag.name).second) continue;
      return fail(Errc::BadManifest,
                  "{} is one of our flags; give the kernel's argument another name", flag.name);
    }
  }
  return {};
}

Message misuseOf(const CLI::App& app, const std::vector<std::string>& words, const char* problem) {
  const std::vector<CommandInfo> commands = commandsOf(app);
  std::vector<std::string> names;
  if (app.get_subcommands().empty()) {
    if (words.front().starts_with('-')) return {"{}; see --help", problem};
    for (const CommandInfo& command : commands) names.push_back(command.name);
    return {"there is no command '{}'{}", words.front(), suggestionFor(words.front(), names)};
  }
  const CommandInfo& command =
      *std::ranges::find(commands, app.get_subcommands().front()->get_name(), &CommandInfo::name);
  for (const CommandInfo::Flag& flag : command.flags) names.push_back(flag.name);
  for (const std::string& word : app.remaining(true)) {
    if (!word.starts_with("--")) continue;
    const std::string flag = word.substr(0, word.find('='));
    return {"{} has no flag {}{}", command.name, flag, suggestionFor(flag, names)};
  }
  return {"{}; see --help", problem};
}

}  // namespace

Result<Parsed> parseCommandLine(std::vector<std::string> words, const OperatorSet& operators,
                                Arguments& arguments) try {
  Parser parser(arguments, operators);
  TS_TRY(checkFlagsDiffer(commandsOf(parser.app)));
  if (words.empty()) return Parsed{.help = parser.app.help()};
  const std::vector<std::string> typed = words;
  try {
    std::ranges::reverse(words);
    parser.app.parse(words);
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    parser.app.exit(request, help, help);
    return Parsed{.help = help.str()};
  } catch (const CLI::ParseError& problem) {
    return fail(Errc::Usage, "{}", misuseOf(parser.app, typed, problem.what()));
  }
  return Parsed{parser.chosen};
} catch (const CLI::ConstructionError& problem) {
  return fail(Errc::BadManifest,
              "one of our flags has the name of a kernel's argument; rename it: {}",
              problem.what());
}

std::vector<CommandInfo> describeCommands(const OperatorSet& operators) {
  Arguments unused;
  const Parser parser(unused, operators);
  return commandsOf(parser.app);
}

}  // namespace tilescope
