#pragma once

// Small graphs, written as text.

#include <random>

#include "analysis/analysis.h"
#include "support/files.h"

namespace onnx {
class ModelProto;
}

namespace tilescope {

/// A model from ONNX's textual syntax: "g (float[n,8] x) => (float y) { y = Relu(x) }".
/// An input written `_` is left out, and the outputs' declared shapes are dropped.
onnx::ModelProto onnxModel(const std::string& graph, int opset = 18);
std::string onnxBytes(const std::string& graph, int opset = 18);

/// A `ge_proto` dump from one line for each node: its name, its type, and any of
///   a  a:1  ^a  _    a data edge, one from port 1, a control edge, an unconnected port
///   [4,-1]           the output's shape, by default [4]; ? is short for [-1]
///   ~                every unknown size of the output has a range
///   key=value        an attribute: true, false, an integer, {a,b} for strings, or a string
///   @name            a subgraph
/// "graph NAME key=value" starts the next graph. An input is described as its producer's output is.
std::string geDump(std::string_view lines);

struct RandomDumpStyle {
  int nodes = 30;
  double dynamicShare = 0.25;
  /// Control edges, control-flow groups, ref variables, forced nodes and nodes with many consumers.
  bool hasOddities = true;
};

/// Lines for `geDump`.
std::string randomDump(std::mt19937& random, const RandomDumpStyle& style = {});

/// A dump in which each `/m/layer.N` has a weight, a dynamic node, and 9 static ones that read one
/// mask.
std::string layeredDump(int layers);

/// The name matters only for a dump's stage.
Result<Graph> importBytes(std::string_view bytes, const std::string& name = "graph");
Analysis analyse(std::string_view bytes, const Settings& settings = {},
                 const std::string& name = "graph");
Analysis analyseFile(const std::filesystem::path& path, const Settings& settings = {});

Settings withDims(std::initializer_list<const char*> dims);
Settings withOptions(OptionSettings options);

/// "data:x | unknown:a b | netoutput:out", with each cluster's names sorted; or the failure's code.
std::string clustersText(const Analysis& analysis);
std::set<std::string> namesPlaced(const Analysis& analysis, Placement placement);
std::set<std::string> namesOf(const Graph& graph, const std::vector<NodeId>& nodes);
/// As Shapes::shapeText.
std::string shapeOf(const Analysis& analysis, std::string_view tensor);

}  // namespace tilescope
