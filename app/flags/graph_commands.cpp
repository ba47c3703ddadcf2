#include "base/text.h"
#include "flags/commands.h"
#include "flags/shared_flags.h"

namespace tilescope {
namespace {

constexpr const char* kNoMeasureHelp = "Judge padding without running the model in ONNX Runtime";

/// A flag that takes NAME=VALUE, once for each name. `parse` gives nothing for a bad value.
template <typename Value, typename Parse, typename Show>
Flag pairFlag(const std::string& name, std::string help, const std::string& form,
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
  syntax.add(pairFlag(
      "--input", "Verify with this input, and not a seeded one", "NAME=FILE.npy", request.inputs,
      [](const std::string& text) { return std::filesystem::path(text); }, asText));
  syntax.add("--no-verify", request.skipsVerifying, "Do not run anything in ONNX Runtime");
  addSoc(syntax, request.soc);
  syntax.add("--session", request.sessionFile, "Record the rewrites in this session file");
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
