#include "rewrite/fix_plan.h"

#include "analysis/work.h"
#include "base/hash.h"

namespace tilescope {
namespace {

std::vector<std::string> tensorNames(const Graph& graph, const std::vector<TensorId>& ids) {
  std::vector<std::string> names;
  names.reserve(ids.size());
  for (const TensorId id : ids) names.push_back(graph.tensors[id].name);
  return names;
}

}  // namespace

std::vector<std::string> Piece::inputNames() const {
  return tensorNames(analysis.graph(), analysis.graph().subgraphs[kRoot].inputs);
}

std::vector<std::string> Piece::outputNames() const {
  return tensorNames(analysis.graph(), analysis.graph().subgraphs[kRoot].outputs);
}

double FixPlan::npuFlopsShare() const {
  double total = 0;
  double onHost = 0;
  for (const Piece& piece : pieces) {
    const double flops = countWork(piece.analysis).total.flops;
    total += flops;
    if (piece.runsOnHost) onHost += flops;
  }
  return total > 0 ? 1 - onHost / total : 1;
}

std::string FixPlan::digest() const {
  std::string text;
  for (const Piece& piece : pieces) {
    text += piece.runsOnHost ? "host\n" : "npu\n";
    for (const Node& node : piece.analysis.graph().nodes) {
      if (!node.isImplicit) text += node.type + ' ' + node.name + '\n';
    }
  }
  return hashOf(text);
}

}  // namespace tilescope
