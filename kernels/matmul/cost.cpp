#include "kernels/matmul/cost.h"

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"

namespace tilescope::matmul {
namespace {

double real(int64_t count) { return static_cast<double>(count); }

/// The cube multiplies two fractals in a cycle; for float32, in two.
double cubeCycles(const Problem& problem, int64_t rows, int64_t columns) {
  return real(ceilDiv(rows, kFractalLines)) * real(ceilDiv(columns, kFractalLines)) *
         real(ceilDiv(problem.k, problem.lineLength())) * (problem.isFloat32() ? 2 : 1);
}

double bytesMoved(const Problem& problem, int64_t outputBytes) {
  return real(problem.batch) *
         (real(problem.elementBytes() * problem.k) * real(problem.m + problem.n) +
          real(outputBytes * problem.m) * real(problem.n));
}

}  // namespace

Forecast forecastOf(const Problem& problem, int64_t cores, double mhz) {
  // Fitted to 761 published times.
  constexpr double kStartUs = 5.53;
  constexpr double kCubeEfficiency = 0.857;
  constexpr double kBytesPerUs = 1'303'000;
  const double cubeUs =
      real(problem.batch) * cubeCycles(problem, problem.m, problem.n) / (real(cores) * mhz);
  const double memoryUs = bytesMoved(problem, bytesOf(problem.outputType())) / kBytesPerUs;
  const double time = kStartUs + std::hypot(cubeUs / kCubeEfficiency, memoryUs);
  const double products = real(problem.batch * problem.m * problem.n) * real(problem.k);
  const double productsPerCycle =
      real(kFractalLines * kFractalLines * problem.lineLength()) / (problem.isFloat32() ? 2 : 1);
  return {.microseconds = time,
          .isBoundByMemory = memoryUs > cubeUs / kCubeEfficiency,
          .peakShare = products / (productsPerCycle * real(cores) * mhz * time),
          .medianError = 0.12,
          .ninetiethError = 0.40};
}

Schedule scheduleOf(const Problem& problem, const CubeTiling& tiling, int64_t blocks) {
  const int64_t depthA = int64_t{tiling.stepKa} * tiling.baseK;
  const int64_t depthB = int64_t{tiling.stepKb} * tiling.baseK;
  // An operand that stays in L1 for a whole part has no later copy to hide.
  const bool hidesA = tiling.depthA1 >= 2 * tiling.stepKa ||
                      (depthA >= problem.k && tiling.singleCoreM <= tiling.baseM);
  const bool hidesB = tiling.depthB1 >= 2 * tiling.stepKb ||
                      (depthB >= problem.k && tiling.singleCoreN <= tiling.baseN);
  const bool streamsOne =
      tiling.depthA1 >= 2 * tiling.stepKa || tiling.depthB1 >= 2 * tiling.stepKb;
  return {blocks,
          tiling.singleCoreM,
          tiling.singleCoreN,
          tiling.baseM,
          tiling.baseN,
          depthA,
          depthB,
          hidesA && hidesB && streamsOne,
          bytesOf(problem.outputType())};
}

double estimateUs(const Problem& problem, const Schedule& schedule, double mhz) {
  // Round guesses; fitting them to the published sweeps improves no pick.
  constexpr double kStartUs = 5;
  constexpr double kBytesPerUs = 1'600'000;
  constexpr double kCyclesPerCopy = 200;
  // In bytes a cycle.
  constexpr double kRateToL0A = 256, kRateToL0B = 128, kRateToL1 = 80, kRateOut = 64;
  const int64_t rows = alignUp(std::min(schedule.baseRows, problem.m), kFractalLines);
  const int64_t columns = alignUp(std::min(schedule.baseColumns, problem.n), kFractalLines);
  const double lineBytes = real(problem.k * problem.elementBytes());
  const double math = std::max(cubeCycles(problem, rows, columns),
                               lineBytes * (real(rows) / kRateToL0A + real(columns) / kRateToL0B));
  const double load = lineBytes * real(rows + columns) / kRateToL1 +
                      kCyclesPerCopy * real(ceilDiv(problem.k, schedule.depthA) +
                                            ceilDiv(problem.k, schedule.depthB));
  const double block = (schedule.overlaps ? std::max(math, load) : math + load) +
                       real(rows * columns * schedule.outputBytes) / kRateOut;
  const int64_t parts = problem.batch * ceilDiv(problem.m, schedule.partRows) *
                        ceilDiv(problem.n, schedule.partColumns);
  const int64_t blocks = ceilDiv(parts, schedule.blocks) *
                         ceilDiv(std::min(schedule.partRows, problem.m), schedule.baseRows) *
                         ceilDiv(std::min(schedule.partColumns, problem.n), schedule.baseColumns);
  return kStartUs + std::max(real(blocks) * block / mhz,
                             bytesMoved(problem, schedule.outputBytes) / kBytesPerUs);
}

}  // namespace tilescope::matmul
