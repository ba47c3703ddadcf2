#include "analysis/summary.h"

#include <algorithm>

#include "analysis/atc_command.h"
#include "analysis/sweep.h"
#include "analysis/work.h"
#include "base/text.h"

namespace tilescope {

Message partitionSummary(const Analysis& analysis) {
  const Partition& partition = analysis.partition();
  if (partition.failure) return partition.failure->message;
  const PartitionMetrics metrics = measurePartition(analysis);
  const Message clusters =
      !partition.clusters.empty()       ? Message("Clusters: {} static, {} dynamic",
                                                  metrics.staticClusters, metrics.dynamicClusters)
      : partition.unknownGraphs.empty() ? Message("One static graph, which GE does not cut")
                                        : Message("One dynamic graph, which GE does not cut");
  const Message work = {metrics.assumesSizes ? "{} of about {}" : "{} of {}",
                        percentText(metrics.staticFlopsShare), amountText(metrics.flops, "FLOPs")};
  return {"{}; {} of {} nodes are static ({}), with {}",
          clusters,
          percentText(metrics.staticShare),
          metrics.staticNodes + metrics.dynamicNodes,
          partition.isRecorded ? Message("GE's own cut")
          : partition.isExact  ? Message("exact")
                               : Message("estimated"),
          work};
}

std::vector<Message> warningsOf(const Analysis& analysis) {
  std::vector<Message> warnings = analysis.graph().warnings;
  std::ranges::copy(analysis.shapes().warnings, std::back_inserter(warnings));
  std::ranges::copy(analysis.partition().warnings, std::back_inserter(warnings));
  std::set<std::string> types;
  for (const auto& [name, symbol] : analysis.shapes().symbols) {
    if (symbol.kind == SymbolInfo::Kind::NotInferred)
      types.insert(analysis.graph().nodes[symbol.node].type);
  }
  if (!types.empty()) {
    warnings.emplace_back("the shapes after {} were not inferred, and are cut as dynamic",
                          listText({types.begin(), types.end()}));
  }
  std::ranges::move(findParserProblems(analysis), std::back_inserter(warnings));
  return warnings;
}

}  // namespace tilescope
