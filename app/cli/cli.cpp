// The commands and their flags. This is the only file that includes CLI11, which is slow to
// compile.

#include "cli/cli.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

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
                   std::string("The chip to plan for; by default ").append(kDefaultSoc));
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

  void addWorkload(CLI::App& sub) {
    sub.add_option("--node", args_.node, "Take the workload from this node of the graph");
    repeated(sub, "--knob", args_.knobs, "NAME=VALUE", "Set a tiling knob; `tile` lists them");
    sub.add_option("--device", args_.device, "Where to run; `devices` lists them")
        ->capture_default_str();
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
        args_.workload[key] = value;
      };
      group.add_option_function<std::string>("--" + name, set, help)->type_name("VALUE");
    }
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
    repeated(gears, "--columns", args_.gears.columns, "A,B", "The columns that are dimensions")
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
    constexpr const char* kTargetHelp = "An operator, or with --node a graph";
    CLI::App& tile = command("tile", "Plan an operator's tiling", tileCommand);
    tile.add_option("--requests", args_.requestsFile,
                    "Answer JSON lines with CANN's formulas; - is standard input")
        ->excludes(tile.add_option("OP", args_.target, kTargetHelp));
    addWorkload(tile);

    CLI::App& run =
        command("run", "Run a tiling, check its result, time it and store the trial", runCommand);
    run.add_option("OP", args_.target, kTargetHelp)->required();
    run.add_flag("--warm", args_.warmCache, "Leave the tensors in the cache between samples");
    run.add_option("--session", args_.sessionFile, "Add the run to this session file");
    addWorkload(run);

    CLI::App& replay = command(
        "replay", "Repeat a session; exit with 1 on a changed cut or Plan, or a wrong result",
        replayCommand);
    replay.add_option("SESSION", args_.target, "A session file")->required();
    replay.add_flag("--no-measure", args_.skipsMeasuring, "Compare the cut and the Plans only");
    replay.add_option("-o,--output", args_.output, "Also write an .html report");

    fileCommand("report", "Write an HTML report", reportCommand)
        .add_option("-o,--output", args_.output, "The .html file")
        ->required();

    CLI::App& database = command("db", "List the stored trials", historyCommand);
    database.add_option("ACTION", args_.second, "What to do")->check(CLI::IsMember({"list"}));
    database.add_option("--limit", args_.limit, "How many of the latest")
        ->check(CLI::PositiveNumber)
        ->capture_default_str();
    command("devices", "List the devices that kernels can run on", devicesCommand);
    command("socs", "List the chips that tilings can be planned for", socsCommand);
  }

  Arguments& args_;
  const OperatorSet& operators_;
};

}  // namespace

int runCli(std::vector<std::string> words, const OperatorSet& operators, std::ostream& out,
           std::ostream& err) {
  Arguments arguments;
  Parser parser(arguments, operators);
  const bool wantsJson = std::ranges::count(words, "--json") > 0;
  std::optional<Error> misuse;
  if (words.empty()) {
    err << parser.app.help();
    return static_cast<int>(Exit::BadInput);
  }
  const std::string first = words.front();
  try {
    std::ranges::reverse(words);
    parser.app.parse(words);
  } catch (const CLI::Success& request) {
    return parser.app.exit(request, out, err);
  } catch (const CLI::ParseError& problem) {
    const bool isUnknown = parser.app.get_subcommands().empty() && !first.starts_with('-');
    misuse = {"usage",
              {"{}; see --help", isUnknown ? Message("there is no command '{}'", first)
                                           : Message::verbatim(problem.what())}};
    arguments.json = wantsJson;
  }

  Context context(arguments, operators, out, err);
  const Result<Exit> exit = misuse ? Failure(*misuse) : parser.chosen(context);
  if (exit) return static_cast<int>(*exit);
  context.print({{"error", exit.error().code}, {"message", exit.error().message.text()}});
  context.warn(exit.error().message);
  return static_cast<int>(Exit::BadInput);
}

}  // namespace tilescope
