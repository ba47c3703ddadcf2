#include "kernels/matmul/knobs.h"

#include <algorithm>
#include <bit>

#include "kernels/matmul/formulas.h"
#include "kernels/matmul/rules.h"

namespace tilescope::matmul {
namespace {

constexpr int64_t kLongestBase = 2048;
constexpr int64_t kMostSteps = 1024;

/// Declares the knobs in the order of CANN's steps, and runs each step on what those before gave.
class CubeChooser {
 public:
  CubeChooser(const Problem& problem, const Soc& soc, KnobSet& knobs)
      : problem_(problem), soc_(soc), knobs_(knobs) {}

  Choice run() && {
    Knob cores{.name = "cores", .help = "Most cube cores to use", .min = 1, .max = soc_.cube.cores};
    cores.worthTrying = {std::to_string(soc_.cube.cores)};
    choice_.cores = knobs_.number(cores, soc_.cube.cores);
    const Part part = declareParts();
    const BaseBlock block = declareBaseBlock(part);
    declareSteps(part, block);
    return std::move(choice_);
  }

 private:
  /// A knob that a search leaves alone, unless it has values worth trying.
  int32_t declare(Knob knob, int64_t initial) {
    knob.origin = origin_;
    if (knob.worthTrying.empty()) knob.worthTrying = {std::to_string(initial)};
    const int64_t value = knobs_.number(std::move(knob), initial);
    if (value != initial) depart();
    return value;
  }

  void depart() {
    origin_ = Origin::Tilescope;
    isStepKept_ = false;
  }

  Choice::Reason endStep(const Message& reason) {
    return {std::exchange(isStepKept_, true) ? reason : Message("set by the knobs"), origin_};
  }

  Part declareParts() {
    const int64_t cores = coresPerMatrix(problem_, choice_.cores);
    Part part = choosePart(problem_, cores);
    CubeTiling sizes{.singleCoreM = static_cast<int32_t>(part.rows),
                     .singleCoreN = static_cast<int32_t>(part.columns)};
    if (!declarePart(problem_, cores, origin_, knobs_, sizes)) {
      depart();
      part = {{ceilDiv(sizes.singleCoreM, kFractalLines), ceilDiv(sizes.singleCoreN, kFractalLines),
               Fractals::of(problem_).k},
              sizes.singleCoreM,
              sizes.singleCoreN,
              sizes.usedCoreNum};
    }
    choice_.part = endStep(part.reason);
    return part;
  }

  BaseBlock declareBaseBlock(const Part& part) {
    const std::optional<BaseBlock> canns = chooseBaseBlock(problem_, part, {});
    if (!canns) depart();
    BaseBlock block = canns.value_or(BaseBlock{{1, 1, 1}});
    const int64_t line = problem_.lineLength();
    const auto side = [&](const char* name, const Message& help, int64_t size) {
      return Knob{.name = name,
                  .help = help,
                  .min = kFractalLines,
                  .max = kLongestBase,
                  .step = kFractalLines,
                  .worthTrying = valuesToCover(size, {16, 32, 64, 128, 256})};
    };
    const int64_t rows =
        declare(side("base_m", "Rows of C in one Mmad", part.rows), kFractalLines * block.size.m);
    const int64_t widest = std::max(kFractalLines, soc_.cube.l0cBytes / 4 / rows / 32 * 32);
    const int64_t usual = kFractalLines * block.size.n;
    const int64_t columns = declare(side("base_n", "Columns of C in one Mmad", part.columns),
                                    isStepKept_ ? usual : std::min(usual, widest));

    int64_t depth = line * block.size.k;
    // Our kernel cannot run the few defaults that break the vendor's own rule.
    if (soc_.runsAscendC && depth % depthMultipleOf(problem_) != 0) depart();
    if (!isStepKept_) depth = deepestBlock(std::max(rows, columns));
    depth = declare({.name = "base_k",
                     .help = "Elements of K in one Mmad",
                     .min = line,
                     .max = kLongestBase,
                     .step = line},
                    depth);
    block.size = {rows / kFractalLines, columns / kFractalLines, depth / line};
    choice_.block = endStep(block.reason);
    return block;
  }

  /// The most of K, as a power of two, with which two blocks fit in L0A and in L0B.
  int64_t deepestBlock(int64_t side) const {
    const int64_t room =
        std::min(soc_.cube.l0aBytes, soc_.cube.l0bBytes) / 2 / alignUp(side, problem_.lineLength());
    const auto fitting = static_cast<int64_t>(std::bit_floor<uint64_t>(
        std::clamp<int64_t>(room / problem_.elementBytes(), 1, kLongestBase)));
    return alignUp(std::min(fitting, problem_.k), depthMultipleOf(problem_));
  }

  /// Two buffers of up to four blocks along K.
  L1Use plainUse(const Part& part, const BaseBlock& block) const {
    const auto useOf = [&](int64_t steps) {
      const L1Use::Tile tile{steps * block.size.k, 1, 2};
      return L1Use{tile, tile, 0,
                   "A and B stream through two buffers each; CANN's own choice would break a rule "
                   "of its manual"};
    };
    const int64_t steps = largestThat(
        std::min<int64_t>(4, ceilDiv(problem_.k, block.size.k * problem_.lineLength())),
        [&](int64_t count) {
          return checkBlocks(problem_, fillFields(problem_, part, block, useOf(count)), soc_)
              .has_value();
        });
    return useOf(std::max<int64_t>(steps, 1));
  }

  void declareSteps(const Part& part, const BaseBlock& block) {
    L1Use use = chooseL1Use(problem_, part, block);
    CubeTiling& tiling = choice_.tiling = fillFields(problem_, part, block, use);
    if ((origin_ != Origin::Cann || soc_.runsAscendC) && !checkBlocks(problem_, tiling, soc_)) {
      origin_ = Origin::Tilescope;
      use = plainUse(part, block);
      tiling = fillFields(problem_, part, block, use);
    }
    const auto count = [](const char* name, const Message& help, int64_t most) {
      return Knob{.name = name, .help = help, .min = 1, .max = most};
    };
    const auto usual = [this](int64_t canns, int64_t plain) { return isStepKept_ ? canns : plain; };
    Knob stepKa = count("step_ka", "Base blocks of A along K in one copy to L1", kMostSteps);
    stepKa.worthTrying = valuesToCover(ceilDiv(problem_.k, tiling.baseK), {1, 2, 4, 8, 16});
    tiling.stepKa = declare(stepKa, tiling.stepKa);
    tiling.stepKb =
        declare(count("step_kb", "Base blocks of B along K in one copy to L1", kMostSteps),
                usual(tiling.stepKb, tiling.stepKa));
    tiling.stepM = declare(count("step_m", "Base blocks of A along M that stay in L1", kMostSteps),
                           usual(tiling.stepM, 1));
    tiling.stepN = declare(count("step_n", "Base blocks of B along N that stay in L1", kMostSteps),
                           usual(tiling.stepN, 1));
    const int32_t buffersA =
        declare(count("db_l1a", "2 copies one tile of A to L1 while another is used", 2),
                usual(use.a.buffers, 2));
    const int32_t buffersB =
        declare(count("db_l1b", "2 copies one tile of B to L1 while another is used", 2),
                usual(use.b.buffers, 2));
    if (!isStepKept_) {
      tiling.depthA1 = tiling.stepM * tiling.stepKa * buffersA;
      tiling.depthB1 = tiling.stepN * tiling.stepKb * buffersB;
    }
    choice_.steps = endStep(use.reason);
    tiling.dbL0A =
        declare(count("db_l0a", "2 loads one block of A to L0A while another is multiplied", 2),
                tiling.dbL0A);
    tiling.dbL0B =
        declare(count("db_l0b", "2 loads one block of B to L0B while another is multiplied", 2),
                tiling.dbL0B);
    tiling.dbL0C = declare(count("db_l0c", "2 writes one block of C while the next is summed", 2),
                           tiling.dbL0C);
    tiling.iterateOrder = declare(
        {.name = "order", .help = "0 goes down C first, and 1 across it", .min = 0, .max = 1},
        tiling.iterateOrder);
    choice_.steps.origin = origin_;
    countSharedBytes(problem_, tiling);
  }

  const Problem& problem_;
  const Soc& soc_;
  KnobSet& knobs_;
  Choice choice_{};
  /// CANN's, until a value departs from its choice.
  Origin origin_ = Origin::Cann;
  /// Whether the knobs of the present step have their defaults so far.
  bool isStepKept_ = true;
};

}  // namespace

std::vector<std::string> valuesToCover(int64_t size, std::initializer_list<int64_t> values) {
  std::vector<std::string> texts;
  for (const int64_t value : values) {
    texts.push_back(std::to_string(value));
    if (value >= size) break;
  }
  return texts;
}

bool declarePart(const Problem& problem, int64_t cores, Origin origin, KnobSet& knobs,
                 CubeTiling& tiling) {
  const auto shareOf = [](int64_t size, int64_t parts) {
    return std::min(size, alignUp(ceilDiv(size, parts), kFractalLines));
  };
  Knob rows{.name = "single_m",
            .help = "Rows of C in one core's part",
            .origin = origin,
            .min = 1,
            .max = alignUp(problem.m, kFractalLines)};
  // For each number of parts across C, the most parts down it.
  for (int64_t across = 1; across <= cores; across = cores / (cores / across) + 1)
    rows.worthTrying.push_back(std::to_string(shareOf(problem.m, cores / across)));
  const int64_t chosenRows = knobs.number(rows, tiling.singleCoreM);
  const bool keepsRows = chosenRows == tiling.singleCoreM;
  const int64_t down = ceilDiv(problem.m, chosenRows);
  const int64_t narrowest = shareOf(problem.n, std::max<int64_t>(1, cores / down));
  const int64_t usual = keepsRows ? tiling.singleCoreN : narrowest;
  tiling.singleCoreM = chosenRows;
  tiling.singleCoreN = knobs.number({.name = "single_n",
                                     .help = "Columns of C in one core's part",
                                     .origin = keepsRows ? origin : Origin::Tilescope,
                                     .min = 1,
                                     .max = alignUp(problem.n, kFractalLines),
                                     .worthTrying = {std::to_string(narrowest)}},
                                    usual);
  tiling.usedCoreNum = std::min<int64_t>(down * ceilDiv(problem.n, tiling.singleCoreN), INT32_MAX);
  return keepsRows && tiling.singleCoreN == usual;
}

Choice chooseForCube(const Problem& problem, const Soc& soc, KnobSet& knobs) {
  return CubeChooser(problem, soc, knobs).run();
}

}  // namespace tilescope::matmul
