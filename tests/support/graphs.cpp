#include "support/graphs.h"

#include <fmt/format.h>
#include <onnx/defs/parser.h>

#include <algorithm>

#include "base/text.h"
#include "import/import.h"

namespace tilescope {
namespace {

void tidyGraph(onnx::GraphProto& graph) {
  for (auto& output : *graph.mutable_output()) output.clear_type();
  for (auto& node : *graph.mutable_node()) {
    std::replace(node.mutable_input()->begin(), node.mutable_input()->end(), std::string("_"),
                 std::string());
    for (auto& attribute : *node.mutable_attribute()) {
      if (attribute.has_g()) tidyGraph(*attribute.mutable_g());
    }
  }
}

std::string attributeOf(std::string_view word) {
  const std::string_view value = word.substr(word.find('=') + 1);
  std::string text = fmt::format("s: \"{}\"", value);
  if (value == "true" || value == "false") text = fmt::format("b: {}", value);
  if (parseInteger(value)) text = fmt::format("i: {}", value);
  if (value.starts_with('{')) {
    text = "list {";
    for (const auto item : splitAt(value.substr(1, value.size() - 2), ",")) {
      text += parseInteger(item) ? fmt::format(" i: {}", item) : fmt::format(" s: \"{}\"", item);
    }
    text += " }";
  }
  return fmt::format(" attr {{ key: \"{}\" value {{ {} }} }}", word.substr(0, word.find('=')),
                     text);
}

std::string descOf(std::span<const std::string_view> words) {
  std::string_view shape = "[4]";
  for (const auto word : words) {
    if (word == "?" || word.starts_with('[')) shape = word == "?" ? "[-1]" : word;
  }
  std::string dims;
  std::string ranges;
  for (const int64_t size : parseIntegerList(shape).value_or(std::vector<int64_t>())) {
    dims += fmt::format(" dim: {}", size);
    ranges += " list_list_i { list_i: 1 list_i: 64 }";
  }
  const bool hasRanges = std::ranges::count(words, "~") > 0;
  return fmt::format(
      "dtype: DT_FLOAT layout: \"ND\" shape {{{} }}{}", dims,
      hasRanges ? " attr { key: \"shape_range\" value { list_list_int {" + ranges + " } } }" : "");
}

std::string opOf(std::span<const std::string_view> words,
                 const std::map<std::string_view, std::string>& descs) {
  std::string op = fmt::format("  op {{ name: \"{}\" type: \"{}\"", words[0], words[1]);
  for (const auto word : words.subspan(2)) {
    const std::string_view producer = word.substr(0, word.find(':'));
    if (word.find('=') != std::string_view::npos) {
      op += attributeOf(word);
    } else if (word.starts_with('@')) {
      op += fmt::format(" subgraph_name: \"{}\"", word.substr(1));
    } else if (word.starts_with('^')) {
      op += fmt::format(" input: \"{}:-1\"", word.substr(1));
    } else if (word == "_") {
      op += " input: \"\" input_desc { }";
    } else if (descs.contains(producer)) {
      op += fmt::format(" input: \"{}{}\" input_desc {{ {} }}", word, producer == word ? ":0" : "",
                        descs.at(producer));
    } else if (word != "?" && word != "~" && !word.starts_with('[')) {
      throw std::runtime_error(fmt::format("no node {}", word));
    }
  }
  return op +
         (words[1] == "NetOutput" ? " }\n" : " output_desc { " + descs.at(words[0]) + " } }\n");
}

}  // namespace

onnx::ModelProto onnxModel(const std::string& graph, int opset) {
  onnx::ModelProto model;
  const std::string text =
      fmt::format("<ir_version: 8, opset_import: [\"\": {}]> {}", opset, graph);
  const auto status = onnx::OnnxParser::Parse(model, text.c_str());
  if (!status.IsOK()) throw std::runtime_error(status.ErrorMessage());
  tidyGraph(*model.mutable_graph());
  return model;
}

std::string onnxBytes(const std::string& graph, int opset) {
  return onnxModel(graph, opset).SerializeAsString();
}

std::string geDump(std::string_view lines) {
  std::vector<std::vector<std::string_view>> rows;
  std::map<std::string_view, std::string> descs;
  for (const std::string_view line : splitAt(lines, "\n|")) {
    auto words = splitAt(line, " ");
    std::erase(words, "");
    if (words.empty()) continue;
    descs[words[0]] = descOf(words);
    rows.push_back(std::move(words));
  }
  std::string dump = rows.front()[0] == "graph" ? "" : "graph { name: \"main\"\n";
  for (const auto& words : rows) {
    if (words[0] != "graph") {
      dump += opOf(words, descs);
      continue;
    }
    dump += fmt::format("{}graph {{ name: \"{}\"\n", dump.empty() ? "" : "}\n", words[1]);
    for (const auto word : std::span(words).subspan(2)) dump += attributeOf(word);
  }
  return dump + "}\n";
}

std::string randomDump(std::mt19937& random, const RandomDumpStyle& style) {
  const auto chance = [&](double share) {
    return static_cast<double>(random() % 1000) < 1000 * share;
  };
  const auto odd = [&](double share) { return style.hasOddities && chance(share); };
  std::vector<std::string> lines = {"n0 Data _ ?", "n1 Data _", "n2 Const"};
  for (int i = 3; i < style.nodes; ++i) {
    const auto earlier = [&] {
      return fmt::format("n{}", odd(0.3)      ? 1 + random() % std::min(i - 1, 6)
                                : chance(0.7) ? i - 1 - random() % 3
                                              : random() % i);
    };
    std::string line = fmt::format("n{} ", i);
    if (chance(0.1)) {
      line += "Const";
    } else if (odd(0.04)) {
      line += "Variable ref_var_src_var_name=v " + earlier();
    } else {
      line += "Op";
      for (auto inputs = 1 + random() % 3; inputs-- > 0;) line += " " + earlier();
      if (odd(0.1)) line += " ^" + earlier();
      if (odd(0.05)) line += fmt::format(" _control_flow_group={}", random() % 3);
      if (chance(style.dynamicShare)) line += odd(0.7) ? " _force_unknown_shape=true" : " ?";
    }
    lines.push_back(line);
  }
  lines.push_back(fmt::format("out NetOutput n{}", style.nodes - 1));
  std::shuffle(lines.begin(), lines.end(), random);
  return join(lines, "\n");
}

std::string layeredDump(int layers) {
  std::string lines = "x Data\nmask Op x\nsize Shape x\nhalf Op size\n";
  std::string last = "x";
  for (int layer = 0; layer < layers; ++layer) {
    lines += fmt::format(
        "/m/layer.{0}/w Const\n/m/layer.{0}/odd Odd {1} /m/layer.{0}/w _force_unknown_shape=true\n",
        layer, last);
    last = fmt::format("/m/layer.{}/odd", layer);
    for (int i = 0; i < 9; ++i) {
      const std::string name = fmt::format("/m/layer.{}/op{}", layer, i);
      lines += fmt::format("{} Op {} mask\n", name, std::exchange(last, name));
    }
  }
  return geDump(lines + "head Op " + last + " half [4,77]");
}

Result<Graph> importBytes(std::string_view bytes, const std::string& name) {
  const TempFolder folder;
  return importGraph(folder.write(name, bytes));
}

Analysis analyse(std::string_view bytes, const Settings& settings, const std::string& name) {
  return must(
      Analysis::of(std::make_shared<const Graph>(must(importBytes(bytes, name))), settings));
}

Analysis analyseFile(const std::filesystem::path& path, const Settings& settings) {
  return must(Analysis::of(std::make_shared<const Graph>(must(importGraph(path))), settings));
}

Settings withDims(std::initializer_list<const char*> dims) {
  Settings settings;
  for (const char* dim : dims) must(settings.binding.addDim(dim));
  return settings;
}

Settings withOptions(OptionSettings options) { return {.options = std::move(options)}; }

std::set<std::string> namesOf(const Graph& graph, const std::vector<NodeId>& nodes) {
  std::set<std::string> names;
  for (const NodeId id : nodes) names.insert(graph.nodes[id].name);
  return names;
}

std::string clustersText(const Analysis& analysis) {
  const Partition& partition = analysis.partition();
  if (partition.failure) return std::string(nameOf(partition.failure->code));
  std::vector<std::string> parts;
  for (const Cluster& cluster : partition.clusters) {
    const auto names = namesOf(analysis.graph(), cluster.nodes);
    parts.push_back(fmt::format("{}:{}", nameOf(cluster.kind),
                                join(std::vector(names.begin(), names.end()), " ")));
  }
  return join(parts, " | ");
}

std::set<std::string> namesPlaced(const Analysis& analysis, Placement placement) {
  std::vector<NodeId> nodes;
  for (NodeId id = 0; id < std::ssize(analysis.graph().nodes); ++id) {
    if (analysis.partition().placements[id] == placement) nodes.push_back(id);
  }
  return namesOf(analysis.graph(), nodes);
}

std::string shapeOf(const Analysis& analysis, std::string_view tensor) {
  const auto& tensors = analysis.graph().tensors;
  const auto found = std::ranges::find(tensors, tensor, &Tensor::name);
  return found == tensors.end()
             ? "no such tensor"
             : analysis.shapes().shapeText(static_cast<TensorId>(found - tensors.begin()));
}

}  // namespace tilescope
