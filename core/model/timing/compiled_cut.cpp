#include "model/timing/compiled_cut.h"

#include "analysis/compare.h"
#include "analysis/sweep.h"
#include "import/import.h"

namespace tilescope {

Result<CompiledCut> readCompiledCut(const std::string& variant, const std::filesystem::path& dump,
                                    const Analysis& estimated) {
  if (dump.empty()) return fail(Errc::NoDumps, "atc wrote no dump around partitioning");
  const auto graph = std::make_shared<const Graph>(TS_TRY(importGraph(dump)));
  // A dump from before the cut may not record the options.
  const Analysis exact = TS_TRY(Analysis::of(
      graph,
      {.options = graph->stage == "Before_DSP" ? estimated.settings().options : OptionSettings()}));
  CompiledCut cut{variant, dump, estimated, exact};
  const PartitionDiff diff = diffPartitions(estimated, exact);
  for (const NodePair& pair : diff.turnedDynamic)
    cut.dynamicInGe.push_back(estimated.graph().pathOf(pair.before));
  for (const NodePair& pair : diff.turnedStatic)
    cut.staticInGe.push_back(estimated.graph().pathOf(pair.before));
  return cut;
}

void addCut(const Analysis& analysis, bool isExact, std::optional<ModelRun::Cut>& sum) {
  const PartitionMetrics metrics = measurePartition(analysis);
  if (!sum) sum = {.isExact = true};
  sum->isExact &= isExact;
  sum->staticLaunches += metrics.staticLaunches();
  sum->dynamicNodes += metrics.dynamicNodes;
}

}  // namespace tilescope
