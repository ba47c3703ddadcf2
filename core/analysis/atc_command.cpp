#include "analysis/atc_command.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace tilescope {
namespace {

// By ATC's manual. Most operators parse from opset 8 on.
constexpr int64_t kFirstOpset = 11;
constexpr int64_t kLastOpset = 18;

std::vector<std::string> optionFlags(const PartitionOptions& options) {
  std::vector<std::string> flags;
  if (!options.hasDefaultThreshold())
    flags.push_back(fmt::format("--static_model_ops_lower_limit={}", options.staticOpsLowerLimit));
  if (options.topoSort != PartitionOptions().topoSort)
    flags.push_back(fmt::format("--topo_sorting_mode={}", static_cast<int>(options.topoSort)));
  if (!options.tilingSinkOps.empty()) flags.emplace_back("--tiling_schedule_optimize=1");
  return flags;
}

void addOptionNotes(const PartitionOptions& options, std::vector<Message>& notes) {
  if (!options.hasDefaultThreshold()) {
    notes.emplace_back(
        "--static_model_ops_lower_limit needs CANN 9.2; earlier releases take the threshold only "
        "as "
        "the GE option ge.exec.static_model_ops_lower_limit, through aclgrphBuildInitialize or a "
        "session");
  }
  std::vector<std::string> unset;
  if (options.train) unset.emplace_back("train");
  if (options.memoryPriority) unset.emplace_back("memory_priority");
  if (options.hostExec) unset.emplace_back("host_exec");
  if (options.hostSchedulingMaxThreshold > 0) unset.emplace_back("host_scheduling_max_threshold");
  if (!unset.empty())
    notes.emplace_back("the command does not set {}, so its cut may differ", join(unset, ", "));
}

/// `--output` takes only some characters and no suffix, and ATC misreads a path that holds ".om".
std::string outputNameOf(const std::filesystem::path& model) {
  std::string name = model.stem();
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return name.find_first_not_of("_-") == std::string::npos ? "model" : name;
}

bool hasFreeSizes(const BoundInputs& inputs) {
  return std::ranges::any_of(inputs.namedDims(),
                             [](const InputDim& dim) { return !dim.range.isFixed(); });
}

Status checkExpressible(const Analysis& analysis, const Soc& soc, bool hasGears) {
  const auto& removed = analysis.settings().assumptions.removedCauses;
  if (!removed.empty()) {
    return fail(Errc::NeedsRewrite,
                "this cut is of a model without {}, so the model must be rewritten first",
                join(std::vector(removed.begin(), removed.end()), ", "));
  }
  if (soc.kind != Soc::Kind::Ascend)
    return fail(Errc::UnknownSoc, "{} is not an Ascend chip", soc.name);
  const BoundInputs& inputs = analysis.shapes().inputs;
  for (const BoundInput& input : inputs.inputs) {
    const std::string& name = analysis.graph().nodes[input.node].name;
    if (!input.dims)
      return fail(Errc::BadBinding, "the rank of {} is unknown; give {}", name,
                  RequestField{"input-shape"});
    if (name.find(';') != std::string::npos && !inputs.namedDims().empty()) {
      return fail(Errc::BadBinding,
                  "ATC cannot be given the shape of {}, whose name holds a semicolon", name);
    }
  }
  if (soc.family == "Ascend310B" && !hasGears && hasFreeSizes(inputs)) {
    return fail(Errc::BadBinding, "{} takes no ranges of sizes; bind every dimension, or use gears",
                soc.name);
  }
  return {};
}

/// "a (Loop), b (Scan) and 3 more".
Message listNodes(const Graph& graph, const std::vector<NodeId>& nodes) {
  constexpr size_t kMostTypes = 6;
  std::set<std::string> types;
  std::vector<std::string> named;
  for (const NodeId id : nodes) {
    if (types.insert(graph.nodes[id].type).second && named.size() < kMostTypes) {
      named.push_back(graph.pathOf(id) + " (" + graph.nodes[id].type + ")");
    }
  }
  if (named.size() == nodes.size()) return Message::verbatim(join(named, ", "));
  return {"{} and {} more", join(named, ", "), nodes.size() - named.size()};
}

}  // namespace

std::string inputShapeFlag(const Graph& graph, const BoundInputs& inputs) {
  std::vector<std::string> shapes;
  for (const BoundInput& input : inputs.inputs) {
    if (!input.dims) continue;
    std::vector<std::string> sizes;
    for (const InputDim& dim : *input.dims)
      sizes.push_back(dim.range.max < 0 ? "-1" : dim.range.text());
    shapes.push_back(graph.nodes[input.node].name + ":" + join(sizes, ","));
  }
  return "--input_shape=" + shellWord(join(shapes, ";"));
}

std::string atcArguments(const Analysis& analysis) {
  std::vector<std::string> flags = optionFlags(analysis.partition().options);
  if (!analysis.settings().binding.empty())
    flags.push_back(inputShapeFlag(analysis.graph(), analysis.shapes().inputs));
  return join(flags, " ");
}

AtcCommand makeAtcCommand(const Analysis& analysis, const AtcTarget& target,
                          const std::string& gearFlags) {
  if (!analysis.graph().isOnnx()) return {};
  const Result<Soc> soc = findSoc(target.soc);
  const Status possible = soc.and_then(
      [&](const Soc& chip) { return checkExpressible(analysis, chip, !gearFlags.empty()); });
  if (!possible) return {.notes = {{"there is no atc command: {}", possible.error().message}}};

  AtcCommand command;
  std::filesystem::path model = target.model;
  if (model.extension() == ".gz") {
    command.notes.emplace_back("ATC reads no gzipped file; unpack {} first", model.string());
    model.replace_extension();
  }
  std::vector<std::string> words = {"atc", "--framework=5", "--model=" + shellWord(model.string()),
                                    "--output=" + outputNameOf(model),
                                    "--soc_version=" + shellWord(soc->name)};
  const BoundInputs& inputs = analysis.shapes().inputs;
  if (!gearFlags.empty()) {
    words.push_back(gearFlags);
  } else if (!inputs.namedDims().empty()) {
    words.push_back(inputShapeFlag(analysis.graph(), inputs));
  }
  std::ranges::move(optionFlags(analysis.partition().options), std::back_inserter(words));
  addOptionNotes(analysis.partition().options, command.notes);
  command.text = join(words, " ");
  return command;
}

std::vector<Message> findParserProblems(const Analysis& analysis) {
  const Graph& graph = analysis.graph();
  if (!graph.isOnnx()) return {};
  std::vector<Message> problems;
  if (graph.opset > kLastOpset || graph.opset < kFirstOpset) {
    problems.emplace_back(
        "the model has opset {}, but ATC parses opsets {} to {}; export it again with one of those",
        graph.opset, kFirstOpset, kLastOpset);
  }
  std::vector<NodeId> unparsed, custom;
  for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
    const Node& node = graph.nodes[id];
    if (node.isImplicit || node.isConstant()) continue;
    const std::vector<int64_t>& opsets = analysis.traits().of(graph, node).opsets;
    if (!node.domain.empty()) {
      if (!analysis.traits().describes(node)) custom.push_back(id);
      continue;
    }
    const int64_t opset = std::min(graph.opset, kLastOpset);
    if (opsets.empty() || opset < opsets.front() || opset > opsets.back()) unparsed.push_back(id);
  }
  if (!unparsed.empty())
    problems.emplace_back("ATC has no known parser, at this opset, for {}",
                          listNodes(graph, unparsed));
  if (!custom.empty()) {
    problems.emplace_back(
        "ATC needs a parser plug-in for the operators outside ONNX's standard: {}",
        listNodes(graph, custom));
  }
  return problems;
}

}  // namespace tilescope
