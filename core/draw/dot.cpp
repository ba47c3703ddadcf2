#include <fmt/format.h>

#include "base/text.h"
#include "base/unicode.h"
#include "draw/dot.h"
#include "draw/styles.h"
#include "partition/frames.h"

namespace tilescope {
namespace {

/// Inside a quoted label, Graphviz gives meaning to backslashes and to HTML entities.
std::string escapeLabel(std::string_view text) {
  std::string out;
  for (const char c : repairUtf8(plainLine(text))) {
    if (c == '"' || c == '\\') out += '\\';
    out += c == '&' ? std::string("&amp;") : std::string(1, c);
  }
  return out;
}

}  // namespace

std::string dotOf(const Analysis& analysis, const std::vector<NodeId>& nodes) {
  const Graph& graph = analysis.graph();
  const Partition& partition = analysis.partition();
  std::map<int32_t, std::string> frameNames;
  for (const Frame& frame : buildFrames(analysis.model(), partition))
    frameNames[frame.cluster] = frame.subgraphName;

  const Colouring colouring(analysis, ColourBy::Cluster);
  std::vector<bool> isShown(graph.nodes.size());
  std::map<int32_t, std::string> linesByFrame;
  for (const NodeId id : nodes) {
    isShown[id] = true;
    const NodeStyle style = styleOf(analysis, id, colouring);
    const int32_t cluster = partition.clusterOf[id];
    linesByFrame[frameNames.contains(cluster) ? cluster : kNone] += fmt::format(
        "  n{} [label=\"{} {}\\n{}\\n{}\", fillcolor=\"{}\", color=\"{}\"];\n", id,
        escapeLabel(graph.nodes[id].type), style.badge, escapeLabel(graph.nodes[id].name),
        escapeLabel(style.detail), style.colours.fill, style.colours.line);
  }
  std::string dot =
      "digraph {\n  node [shape=box, style=\"rounded,filled\", fontname=\"sans-serif\"];\n";
  for (const auto& [cluster, lines] : linesByFrame) {
    dot += cluster == kNone ? lines
                            : fmt::format("  subgraph cluster_{} {{\n  label=\"{}\";\n{}  }}\n",
                                          cluster, escapeLabel(frameNames[cluster]), lines);
  }
  for (const NodeId id : nodes) {
    const std::vector<NodeId> producers = graph.producersOf(id);
    const size_t firstControl = producers.size() - graph.nodes[id].controlInputs.size();
    for (size_t i = 0; i < producers.size(); ++i) {
      if (isShown[producers[i]])
        dot += fmt::format("  n{} -> n{}{};\n", producers[i], id,
                           i < firstControl ? "" : " [style=dashed]");
    }
  }
  return dot + "}\n";
}

}  // namespace tilescope
