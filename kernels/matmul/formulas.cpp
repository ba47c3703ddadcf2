#include "kernels/matmul/formulas.h"

#include <algorithm>
#include <array>
#include <bit>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "kernels/common/launch.h"

namespace tilescope::matmul {
namespace {

constexpr std::string_view kMemberNames =
    "usedCoreNum M N Ka Kb singleCoreM singleCoreN singleCoreK baseM baseN baseK depthA1 depthB1 "
    "stepM stepN isBias transLength iterateOrder shareMode shareL1Size shareL0CSize shareUbSize "
    "batchM batchN singleBatchM singleBatchN stepKa stepKb depthAL1CacheUB depthBL1CacheUB dbL0A "
    "dbL0B dbL0C ALayoutInfoB ALayoutInfoS ALayoutInfoN ALayoutInfoG ALayoutInfoD BLayoutInfoB "
    "BLayoutInfoS BLayoutInfoN BLayoutInfoG BLayoutInfoD CLayoutInfoB CLayoutInfoS1 CLayoutInfoN "
    "CLayoutInfoG CLayoutInfoS2 BatchNum mxTypePara";

Status checkAsCann(const Problem& problem, const FixedSplit& fixed) {
  const auto isBad = [](std::optional<int64_t> size, int64_t multiple) {
    return size && (*size <= 0 || *size % multiple != 0);
  };
  const auto exceeds = [](std::optional<int64_t> a, std::optional<int64_t> b, int64_t elements) {
    return a && b && saturatingMul(*a, *b) > elements;
  };
  if (isBad(fixed.m, kFractalLines) || isBad(fixed.n, kFractalLines) ||
      isBad(fixed.k, problem.lineLength()))
    return fail(Errc::BadBase, "a base block is made of whole fractals");
  const int64_t l0Elements = 65536 / problem.elementBytes();
  if (exceeds(fixed.m, fixed.k, l0Elements))
    return fail(Errc::L0aOverflow, "the base block does not fit in {}", "L0A");
  if (exceeds(fixed.n, fixed.k, l0Elements))
    return fail(Errc::L0bOverflow, "the base block does not fit in {}", "L0B");
  if (exceeds(fixed.m, fixed.n, 131072 / 4))
    return fail(Errc::L0cOverflow, "the base block does not fit in {}", "L0C");
  if (std::min({problem.m, problem.n, problem.k}) == 0)
    return fail(Errc::Empty, "a size of MatMul is 0");
  if (problem.biasBytes() > 0 && fixed.n > kBiasTableBytes / 4)
    return fail(Errc::BiasTableOverflow, "the base block does not fit in {}",
                nameOf(Memory::BiasTable));
  if (fixed.m > 2048 || fixed.n > 2048)
    return fail(Errc::BaseTooLarge, "a base block is 2048 long at most");
  return {};
}

/// float32 takes 16 lines of K in L1, whatever baseK is.
void shrinkForFloat32(const Problem& problem, const L1Use& use, CubeTiling& tiling) {
  const int64_t padded = alignUp(tiling.baseK, kFractalLines);
  const int64_t elements =
      int64_t{tiling.depthA1} * tiling.baseM * (problem.transposesA ? padded : tiling.baseK) +
      int64_t{tiling.depthB1} * tiling.baseN * padded;
  if (4 * elements > kCannL1Bytes) {
    tiling.depthB1 = std::max<int64_t>(1, int64_t{tiling.depthB1} * tiling.baseK / padded);
    tiling.stepN = std::min(tiling.stepN, tiling.depthB1);
  }
  if (tiling.baseK != 8) return;
  tiling.stepKb = 1;
  tiling.depthB1 = tiling.stepN * use.b.buffers;
}

int32_t orderOf(const Problem& problem, const Part& part, const BaseBlock& block,
                const L1Use& use) {
  if (problem.k > use.a.k * problem.lineLength()) return 0;
  if (problem.k > use.b.k * problem.lineLength()) return 1;
  const int64_t keepingA =
      part.rows + part.columns * ceilDiv(part.rows, use.a.steps * block.size.m * kFractalLines);
  const int64_t keepingB =
      part.columns + part.rows * ceilDiv(part.columns, use.b.steps * block.size.n * kFractalLines);
  return keepingA < keepingB ? 1 : 0;
}

}  // namespace

CubeTiling fillFields(const Problem& problem, const Part& part, const BaseBlock& block,
                      const L1Use& use) {
  CubeTiling tiling{.batchM = 1, .batchN = 1, .singleBatchM = 1, .singleBatchN = 1, .dbL0C = 1};
  tiling.usedCoreNum = part.cores;
  tiling.M = problem.m;
  tiling.N = problem.n;
  tiling.Ka = tiling.Kb = tiling.singleCoreK = problem.k;
  tiling.singleCoreM = part.rows;
  tiling.singleCoreN = part.columns;
  tiling.baseM = kFractalLines * block.size.m;
  tiling.baseN = kFractalLines * block.size.n;
  tiling.baseK = problem.lineLength() * block.size.k;
  tiling.dbL0A = block.buffersA;
  tiling.dbL0B = block.buffersB;
  tiling.stepM = use.a.steps;
  tiling.stepN = use.b.steps;
  tiling.stepKa = ceilDiv(use.a.k, block.size.k);
  tiling.stepKb = ceilDiv(use.b.k, block.size.k);
  tiling.depthA1 = tiling.stepKa * use.a.steps * use.a.buffers;
  tiling.depthB1 = tiling.stepKb * use.b.steps * use.b.buffers;
  if (problem.isFloat32()) shrinkForFloat32(problem, use, tiling);
  tiling.iterateOrder = orderOf(problem, part, block, use);
  tiling.isBias = problem.biasBytes() > 0 ? 1 : 0;
  countSharedBytes(problem, tiling);
  return tiling;
}

void countSharedBytes(const Problem& problem, CubeTiling& tiling) {
  const int64_t lines =
      int64_t{tiling.depthA1} * tiling.baseM + int64_t{tiling.depthB1} * tiling.baseN;
  tiling.shareL1Size = std::min<int64_t>(
      lines * tiling.baseK * problem.elementBytes() + tiling.baseN * problem.biasBytes(),
      INT32_MAX);
  tiling.shareL0CSize = std::min<int64_t>(int64_t{4} * tiling.baseM * tiling.baseN, INT32_MAX);
}

Result<CubeTiling> tileAsCann(const Problem& problem, int64_t cores, const FixedSplit& fixed) {
  TS_TRY(checkAsCann(problem, fixed));
  const Part part = choosePart(problem, cores);
  const std::optional<BaseBlock> block = chooseBaseBlock(problem, part, fixed);
  if (!block) return fail(Errc::NoBaseBlock, "no base block suits a core's part");
  const CubeTiling tiling = fillFields(problem, part, *block, chooseL1Use(problem, part, *block));
  if (tiling.shareL1Size > kCannL1Bytes)
    return fail(Errc::L1Overflow, "the tiles do not fit in L1");
  return tiling;
}

std::vector<std::pair<std::string, int32_t>> membersOf(const CubeTiling& tiling) {
  const auto values = std::bit_cast<std::array<int32_t, 50>>(tiling);
  std::vector<std::pair<std::string, int32_t>> members;
  for (const std::string_view name : splitAt(kMemberNames, " "))
    members.emplace_back(name, values[members.size()]);
  return members;
}

Result<Json> answerRequest(const Json& request) {
  TS_TRY(requestConfig(request, [](KnobSet& /*none*/) {}));
  const Json& in = request.at("inputs");
  const Json bias = in.value("bias_dtype", Json());
  const Problem problem{integerOf(in.at("m")),
                        integerOf(in.at("n")),
                        integerOf(in.at("k")),
                        requestType(in.at("dtype")),
                        in.value("trans_a", false),
                        in.value("trans_b", false),
                        bias.is_null() ? DataType::Undefined : requestType(bias)};
  TS_TRY(problem.check());
  if (!bias.is_null() && problem.biasBytes() != 2 && problem.biasBytes() != 4)
    return fail(Errc::BadDtype, "a bias has elements of 2 or 4 bytes");
  const int64_t cores = in.value("api", "multi") == "single" ? 1 : integerOf(in.at("dim"));
  if (cores < 1 || cores > 65535) return fail(Errc::BadLaunch, "dim is from 1 to 65535");
  FixedSplit fixed;
  if (const Json split = in.value("fix_split", Json()); !split.is_null()) {
    const auto sizeAt = [&](size_t axis) {
      const int64_t size = integerOf(split.at(axis));
      return size != -1 ? std::optional(size) : std::nullopt;
    };
    fixed = {sizeAt(0), sizeAt(1), sizeAt(2)};
  }
  Json fields = Json::object();
  for (const auto& [name, value] : membersOf(TS_TRY(tileAsCann(problem, cores, fixed))))
    fields[name] = value;
  return fields;
}

}  // namespace tilescope::matmul
