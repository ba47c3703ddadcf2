// On the host, the base block is what its L2 cache holds, and there are no steps.

#include <algorithm>

#include "kernels/matmul/formulas.h"
#include "kernels/matmul/host_blocks.h"
#include "kernels/matmul/knobs.h"

namespace tilescope::matmul {

Choice chooseForHost(const Problem& problem, const Soc& soc, KnobSet& knobs) {
  const int64_t cores = knobs.number({.name = "cores",
                                      .help = "Most cores to use",
                                      .min = 1,
                                      .max = soc.cores,
                                      .worthTrying = {std::to_string(soc.cores)}},
                                     soc.cores);
  const int64_t sharing = coresPerMatrix(problem, cores);
  // Cores that divide the columns each pack only their own of B.
  const int64_t across =
      std::clamp<int64_t>(problem.n / (2 * HostBlocks::kWidestPanel), 1, sharing);
  const L1Use::Tile single{1, 1, 1};
  CubeTiling tiling =
      fillFields(problem,
                 {.rows = ceilDiv(problem.m, sharing / across),
                  .columns = std::min(
                      problem.n, alignUp(ceilDiv(problem.n, across), HostBlocks::kWidestPanel))},
                 {{1, 1, 1}, 1, 1}, {single, single});
  const bool keepsPart = declarePart(problem, sharing, Origin::Tilescope, knobs, tiling);

  const auto declare = [&](const char* name, const Message& help, int64_t size, int64_t most,
                           std::initializer_list<int64_t> values, int64_t usual) {
    const Knob knob{.name = name,
                    .help = help,
                    .min = 1,
                    .max = most,
                    .worthTrying = valuesToCover(size, values)};
    return static_cast<int32_t>(knobs.number(knob, std::min(usual, size)));
  };
  constexpr int64_t kLongest = 8192;
  // Few rows leave B where it is, and then long runs of its memory are fastest.
  const bool streams = problem.isFloat32() && tiling.singleCoreM <= HostBlocks::kFewRows;
  const bool streamsRows = streams && !problem.transposesB;
  // Two blocks of B take under half of L2.
  const int64_t depth = std::min<int64_t>(problem.k, 256);
  const int64_t width = std::clamp<int64_t>(soc.ubBytes / 20 / depth / 64 * 64, 64, 1024);
  tiling.baseM = declare("base_m", "Rows of A that are widened or transposed at once",
                         tiling.singleCoreM, kLongest, {96}, 96);
  const Message columnsHelp = "Columns of B that are packed at once";
  tiling.baseN = streamsRows ? declare("base_n", columnsHelp, tiling.singleCoreN, kLongest,
                                       {512, 1024, 2048, 4096, kLongest}, 2048)
                             : declare("base_n", columnsHelp, tiling.singleCoreN, kLongest,
                                       {64, 128, 192, 256, 384, 512, 768, 1024}, width);
  const Message depthHelp = "Elements of K that are packed at once";
  tiling.baseK =
      streamsRows ? declare("base_k", depthHelp, problem.k, HostBlocks::kDeepest, {4, 8, 16, 32}, 8)
                  : declare("base_k", depthHelp, problem.k, HostBlocks::kDeepest,
                            {128, 192, 256, 384, 512, 768, 1024}, depth);
  countSharedBytes(problem, tiling);
  return {tiling,
          cores,
          {keepsPart ? Message("cores divide the columns first, so that each packs its own of B")
                     : Message("set by the knobs")},
          {"what a core packs into its L2 cache at once"},
          {"the host has no L1 of its own to fill"}};
}

}  // namespace tilescope::matmul
