// Every graph reader, and all that then works on the graph. The seeds decide the format.

#include "analysis/explain.h"
#include "analysis/node_workload.h"
#include "export/ge_export.h"
#include "import/import.h"
#include "input_file.h"
#include "kernels/operators.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tilescope;
  static const OperatorSet kOperators = builtinOperators();
  // Lower limits reach the same refusals sooner.
  constexpr ImportLimits kLimits{.unpackedBytes = 1 << 20, .nodes = 2000, .tensors = 8000};
  auto graph = importGraph(inputFile({reinterpret_cast<const char*>(data), size}), kLimits);
  if (!graph) return 0;
  const auto analysis = Analysis::of(std::make_shared<const Graph>(std::move(*graph)),
                                     {.options = {{kTopoSortOption, std::to_string(size % 4)}}});
  if (!analysis) return 0;
  for (NodeId id = 0; id < std::ssize(analysis->graph().nodes); ++id) {
    explainNode(*analysis, id);
    std::ignore = workloadOf(*analysis, id, kOperators);
  }
  if (size % 16 == 0) std::ignore = makeGeDump(*analysis);
  return 0;
}
