#include "base/text.h"
#include "flags/commands.h"
#include "flags/shared_flags.h"

namespace tilescope {
namespace {

constexpr const char* kNoMeasureHelp = "Judge padding without running the model in ONNX Runtime";

/// A flag that takes NAME=VALUE, once for each name. `parse` gives nothing for a bad value.
template <typename Value, typename Parse, typename Show>
Flag pairFlag(const std::string& name, const std::string& help, const std::string& form,
              std::map<std::string, Value>& pairs, Parse parse, Show show) {
  const auto read = [=, &pairs](const std::string& word) -> Status {
    // A path may hold the sign, and so may the name of a node.
    const size_t equals =
        std::is_same_v<Value, std::filesystem::path> ? word.find('=') : word.rfind('=');
    const std::optional<Value> value = equals != std::string::npos && equals + 1 < word.size()
                                           ? parse(word.substr(equals + 1))
                                           : std::optional<Value>();
    if (!value) return fail(Errc::Usage, "write {} {}, not '{}'", name, form, word);
    pairs[std::string(trim(word.substr(0, equals)))] = *value;
    return {};
  };
  const auto write = [show, &pairs] {
    Flag::Words words;
    for (const auto& [key, value] : pairs) words.push_back(key + "=" + show(value));
    return words;
  };
  return {.name = name,
          .help = std::move(help),
          .kind = Flag::Kind::List,
          .read = read,
          .write = write,
          .form = form};
}

Flag inputFlag(const std::string& help, std::map<std::string, std::filesystem::path>& files) {
  return pairFlag(
      "--input", help, "NAME=FILE.npy", files,
      [](const std::string& text) { return std::filesystem::path(text); },
      [](const std::filesystem::path& file) { return file.string(); });
}

}  // namespace

void describe(Syntax& syntax, api::InspectRequest& request) {
  syntax.setCommand("inspect", "Count a graph's nodes, and show its inputs and shapes");
  addFile(syntax, request.source);
  syntax.add("--shapes", request.listsShapes, "List every tensor's shape");
  syntax.add("--nodes", request.listsNodes, "List every node");
}

void describe(Syntax& syntax, api::DiffRequest& request) {
  syntax.setCommand("diff", "Compare two graphs, or two cuts of one");
  syntax
      .add("FILE", request.before.path, "A graph in any format, a folder of GE dumps, or a session")
      .required();
  syntax.add("SECOND", request.after.path, "By default FILE again, under the --after- flags");
  syntax.add("--exit-code", request.failsOnChange, "Exit with 1 if anything differs");
  addSettings(syntax, request.both);
  addSettings(syntax, request.before.changes, "before");
  addSettings(syntax, request.after.changes, "after");
}

void describe(Syntax& syntax, api::ExtractRequest& request) {
  syntax.setCommand("extract", "List a node's neighbourhood, or all between two nodes");
  addFile(syntax, request.source);
  syntax.add("NODE", request.node, "The node to start from").required();
  syntax.add("TO", request.farNode, "The node at the other end");
  syntax.add("--radius", request.radius, "How many edges away").atLeast(0).withDefault();
  addOutput(syntax, request.output, "Also write a .dot, .svg or .json file");
}

void describe(Syntax& syntax, api::StagesRequest& request) {
  syntax.setCommand("stages", "Order a folder of GE dumps, and find where a node turned dynamic");
  syntax.add("FOLDER", request.folder, "Where GE wrote its dumps").required();
  syntax.add("NODE", request.node, "The node to follow");
}

void describe(Syntax& syntax, api::GearsRequest& request) {
  GearOptions& options = request.options;
  syntax.setCommand("gears", "Choose the gears that waste least padding on real requests");
  syntax.add("CSV", options.requests, "A row for each request, a column for each dimension")
      .required();
  syntax.add("--budget", options.budget, "The most gears to use").withDefault();
  syntax.add("--max", options.caps, "Leave requests above this size uncovered").as("NAME=N");
  syntax
      .add("--align", options.multiples,
           "Make the gears multiples of N: in one dimension, or in all that vary but the batch")
      .as("[NAME=]N");
  syntax
      .add("--columns", options.columns,
           "The columns that are dimensions; DIMENSION=COLUMN if the model names one otherwise")
      .as("A,B")
      .commaSeparated();
  addSource(syntax, request.model, "--model", "Write the flags for this graph's inputs");
  syntax.add("--no-measure", request.skipsMeasuring, kNoMeasureHelp);
  addSoc(syntax, request.soc);
  addOutput(syntax, request.output, "Also plot waste against budget, as .svg");
}

void describe(Syntax& syntax, api::PartitionRequest& request) {
  syntax.setCommand("partition", "Cut a graph into static and dynamic clusters, as GE does");
  addFile(syntax, request.source);
  addSoc(syntax, request.soc);
  addOutput(syntax, request.output, "Export the cut: .txt (a GE dump), .dot, .svg or .json");
  syntax
      .add("--min-static-share", request.minStaticShare,
           "Exit with 1 below this share, from 0 to 1")
      .atLeast(0)
      .atMost(1);
  syntax.add("--check-against", request.geDump,
             "Compare with GE's After_DSP dump; exit with 1 if they differ");
  syntax.add("--session", request.sessionFile, "Record the settings in this session file");
}

void describe(Syntax& syntax, api::ExplainRequest& request) {
  syntax.setCommand("explain", "Rank a graph's root causes, or say why one node is dynamic");
  addFile(syntax, request.source);
  syntax.add("NODE", request.node, "The node to explain");
  syntax.add("--no-measure", request.skipsMeasuring, kNoMeasureHelp);
}

void describe(Syntax& syntax, api::FixRequest& request) {
  const auto asText = [](const std::string& text) { return text; };
  syntax.setCommand("fix", "Write a model as static pieces, and verify that they compute the same");
  addFile(syntax, request.source);
  addOutput(syntax, request.output,
            "A folder, or for one piece an .onnx file; without it, only show the plan");
  syntax.add(pairFlag("--value", "Turn an input into a constant: one number, or a list", "INPUT=V",
                      request.options.values, asText, asText));
  syntax.add("--split-at", request.options.splitAt, "End a piece at this node").as("NODE");
  syntax.add(pairFlag(
      "--cap", "Pad a size that depends on data to N, and output the true one; not exact", "NODE=N",
      request.options.caps, parseInteger, [](int64_t cap) { return std::to_string(cap); }));
  syntax.add(inputFlag("Verify with this input, and not a seeded one", request.inputs));
  syntax.add("--no-verify", request.skipsVerifying, "Do not run anything in ONNX Runtime");
  addSoc(syntax, request.soc);
  syntax.add("--session", request.sessionFile, "Record the rewrites in this session file");
}

void describe(Syntax& syntax, api::TimeRequest& request) {
  TimeOptions& options = request.options;
  const auto readDevice = [&options](const std::string& word) {
    return DeviceAddress::parse(word).map([&](const auto& device) { options.device = device; });
  };
  const auto readPlace = [&options](const std::string& word) -> Status {
    options.compileOn = TS_TRY(DeviceAddress::parse(word));
    if (!options.compileOn->place.empty() || options.compileOn->device == "local") return {};
    return fail(Errc::Usage, "write --compile-on local, ssh://HOST or slurm://NODE, not '{}'",
                word);
  };
  syntax.setCommand("time",
                    "Compile whole models, check their outputs, and time them against each other");
  syntax.usesDevices = true;
  addSource(syntax, request.source, "MODEL",
            "An ONNX file or its session, an .om, or a folder that fix wrote");
  std::ranges::find(syntax.flags, "MODEL", &Flag::name)->required();
  syntax.add("OTHERS", request.others, "More of those, to compare with the first");
  syntax.add("--session", request.sessionFile, "Add the runs to this session file");
  syntax.startGroup("Variants");
  syntax.add("--sweep", options.sweeps, "Add each distinct cut over the thresholds and the sorts");
  syntax.add("--also-cut", options.cuts, "Add one cut").as("THRESHOLD[,SORT]");
  syntax
      .add("--gears", options.gearSets,
           "Add a set of gears, as seq=32,64 or 'batch=1,seq=32;batch=8,seq=64'")
      .as("GEARS");
  syntax.startGroup("Inputs and outputs");
  syntax
      .add("--request-log", options.requestLog,
           "Run at the sizes of this table, and give the mean and the 99th percentile")
      .as("CSV");
  syntax
      .add("--columns", options.columns,
           "The log's column for a dimension that the model names otherwise")
      .as("DIMENSION=COLUMN")
      .commaSeparated();
  syntax.add(inputFlag("Use this input, and not a seeded one", options.inputs));
  syntax
      .add("--precision-mode", options.precisionMode,
           "What ATC computes in; origin keeps the model's types")
      .oneOf({"fp16", "origin"})
      .withDefault();
  syntax
      .add("--tolerance", options.tolerance, "How far an output may be off, as a share of its size")
      .atLeast(0);
  syntax.startGroup("Device");
  syntax
      .add({"--device", "Where to run: cpu, ascend:0, ssh://HOST/ascend:0, slurm://NODE/ascend:0",
            Flag::Kind::Text, readDevice,
            [&options] { return Flag::Words{options.device.text()}; }})
      .as("DEVICE");
  syntax
      .add({"--compile-on",
            "Where atc runs, if not beside the device: local, ssh://HOST or slurm://NODE",
            Flag::Kind::Text, readPlace,
            [&options] {
              return options.compileOn ? Flag::Words{options.compileOn->text()} : Flag::Words();
            }})
      .as("PLACE");
  syntax
      .add("--compile-timeout", options.compileSeconds, "Seconds after which a compile is given up")
      .above(0)
      .atMost(1e6)
      .withDefault();
  syntax.add("--seconds", options.seconds, "Most time to sample for, once there are 20 samples")
      .above(0)
      .atMost(1e6)
      .withDefault();
  syntax.add("--take-profile", options.takesProfile,
             "Also profile each variant with msprof, and join that to its graph");
}

void describe(Syntax& syntax, api::SweepRequest& request) {
  syntax.setCommand("sweep", "Try every threshold and sort, and recommend a setting");
  addFile(syntax, request.source);
  addSoc(syntax, request.soc);
  addBindings(syntax, request.moreBindings, "Also sweep under this binding");
  syntax.add("--dynamic-node-us", request.costs.dynamicNodeUs, "Host cost of a dynamic node")
      .atLeast(0)
      .withDefault();
  syntax.add("--static-launch-us", request.costs.staticLaunchUs, "Host cost of a static cluster")
      .atLeast(0)
      .withDefault();
}

}  // namespace tilescope
