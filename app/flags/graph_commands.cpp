#include "flags/commands.h"
#include "flags/shared_flags.h"

namespace tilescope {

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
