#include "kernels/matmul/rules.h"

#include "base/arithmetic.h"
#include "base/text.h"

namespace tilescope::matmul {
namespace {

Status checkFits(const std::vector<CoreBuffer>& buffers, const Soc& soc) {
  for (const auto& [memory, code] : {std::pair(Memory::L0A, Errc::L0aOverflow),
                                     {Memory::L0B, Errc::L0bOverflow},
                                     {Memory::L0C, Errc::L0cOverflow},
                                     {Memory::BiasTable, Errc::BiasTableOverflow},
                                     {Memory::L1, Errc::L1Overflow}}) {
    if (totalBytes(buffers, memory) <= soc.usableBytes(memory)) continue;
    std::vector<std::string> terms;
    for (const CoreBuffer& buffer : buffers) {
      if (buffer.memory == memory)
        terms.push_back(Message("{} * {} {}", buffer.copies, buffer.bytes, buffer.name).text());
    }
    return fail(code, "the buffers must fit in {}, but {} = {} B, and {} has {} B", nameOf(memory),
                join(terms, " + "), totalBytes(buffers, memory), soc.name, soc.usableBytes(memory));
  }
  return {};
}

Status checkSteps(const CubeTiling& tiling) {
  const int64_t tilesA = ceilDiv(tiling.Ka, int64_t{tiling.stepKa} * tiling.baseK);
  const int64_t tilesB = ceilDiv(tiling.Kb, int64_t{tiling.stepKb} * tiling.baseK);
  const auto isBuffered = [](int64_t depth, int64_t tile) {
    return depth == tile || depth == 2 * tile;
  };
  if (!isBuffered(tiling.depthA1, int64_t{tiling.stepM} * tiling.stepKa) ||
      !isBuffered(tiling.depthB1, int64_t{tiling.stepN} * tiling.stepKb))
    return fail(Errc::Constraint, "L1 must hold one or two whole tiles of A, and of B");
  if (tiling.stepM > 1 && tilesA > 1)
    return fail(Errc::Constraint, "{} must be 1 unless {} blocks span all of K", "step_m",
                "step_ka");
  if (tiling.stepN > 1 && tilesB > 1)
    return fail(Errc::Constraint, "{} must be 1 unless {} blocks span all of K", "step_n",
                "step_kb");
  if (tilesA % tilesB == 0 || tilesB % tilesA == 0) return {};
  return fail(Errc::Constraint,
              "K makes {} tiles of A and {} of B, but one count must divide the other", tilesA,
              tilesB);
}

}  // namespace

int64_t depthMultipleOf(const Problem& problem) {
  const bool needsNoTransposing = problem.transposesB && !problem.transposesA;
  return std::max(problem.lineLength(), needsNoTransposing ? 1 : kFractalLines);
}

std::vector<CoreBuffer> cubeBuffersOf(const Problem& problem, const CubeTiling& tiling) {
  // What lies across the rows in memory fills whole lines.
  const int64_t rows = alignUp(tiling.baseM, problem.transposesA ? problem.lineLength() : 1);
  const int64_t columns = alignUp(tiling.baseN, problem.transposesB ? 1 : problem.lineLength());
  const int64_t lineBytes = tiling.baseK * problem.elementBytes();
  std::vector<CoreBuffer> buffers = {
      {"A", rows * lineBytes, tiling.depthA1, Memory::L1},
      {"B", columns * lineBytes, tiling.depthB1, Memory::L1},
      {"A", rows * lineBytes, tiling.dbL0A, Memory::L0A},
      {"B", columns * lineBytes, tiling.dbL0B, Memory::L0B},
      {"sums", 4 * columns * tiling.baseM, tiling.dbL0C, Memory::L0C}};
  if (problem.biasBytes() == 0) return buffers;
  buffers.insert(buffers.begin() + 2, {"bias", tiling.baseN * problem.biasBytes(), 1, Memory::L1});
  buffers.push_back({"bias", 4 * columns, 1, Memory::BiasTable});
  return buffers;
}

Status checkParts(const CubeTiling& tiling, int64_t cores) {
  const int64_t down = ceilDiv(tiling.M, tiling.singleCoreM);
  const int64_t across = ceilDiv(tiling.N, tiling.singleCoreN);
  if (down * across <= cores) return {};
  return fail(Errc::Constraint,
              "each part of C needs a core, but there are {} × {} parts and {} cores", down, across,
              cores);
}

Status checkBlocks(const Problem& problem, const CubeTiling& tiling, const Soc& soc) {
  if (tiling.baseK % depthMultipleOf(problem) != 0)
    return fail(Errc::BadBase, "base_k must be a multiple of {} for these operands",
                depthMultipleOf(problem));
  TS_TRY(checkFits(cubeBuffersOf(problem, tiling), soc));
  return checkSteps(tiling);
}

}  // namespace tilescope::matmul
