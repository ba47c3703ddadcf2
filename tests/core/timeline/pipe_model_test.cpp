// The rules of the model, the emulator's record, and the advice.

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "report/timeline_drawing.h"
#include "support/neutral_form.h"
#include "support/probe_kernels.h"
#include "support/support.h"
#include "timeline/verdict.h"

namespace tilescope {
namespace {

using timeline::Advice;
using timeline::BlindSpot;
using timeline::Estimate;

/// A chip of 1 GHz, so that a cycle is a nanosecond. Returns the nanoseconds between the first
/// block's start-up and the last call's end.
double nanosecondsOf(const std::string& calls, int64_t blocks = 1, const char* l2 = "cold",
                     int64_t cores = 48) {
  const Json timingCase = must(parseJson(fmt::format(
      R"({{"chip": {{"name": "A2", "vector_cores": {}, "mhz": 1000, "l2_mib": 192}}, "l2": "{}", "tensors": {{"x": 1048576}},
          "buffers": {{"a": {{"depth": 1, "addresses": [0]}}, "b": {{"depth": 1, "addresses": [512]}}, "c": {{"depth": 1, "addresses": [768]}}}},
          "program": [{{"blocks": {}, "calls": [{}]}}]}})",
      cores, l2, blocks, calls)));
  return 1000 * timeline::estimateFrom(recordOfCase(timingCase), conditionsOfCase(timingCase))
                    .estimate.microseconds -
         1030 - 37 - 640;
}

std::string vectorCall(const char* op, const char* type, const char* reads, const char* more = "") {
  return fmt::format(
      R"({{"op": "{}", "dtype": "{}", "count": 1280, "reads": {}, "writes": "a"{}}})", op, type,
      reads, more);
}

std::string copyCall(const char* op, int64_t offset, int64_t rows, int64_t bytes,
                     int64_t step = 65536) {
  return fmt::format(
      R"({{"op": "{}", "tensor": "x", "buffer": "a", "offset": {}, "steps": [{}], "rows": {}, "row_bytes": {}, "pitch": 1024}})",
      op, offset, step, rows, bytes);
}

TEST(PipeModel, TimesAVectorCallByItsRepeatsAndItsBanks) {
  EXPECT_NEAR(nanosecondsOf(vectorCall("Add", "float32", R"(["a", "c"])")), 13 + 22 + 20, 0.6);
  EXPECT_NEAR(nanosecondsOf(vectorCall("Add", "float32", R"(["a", "b"])")), 13 + 22 + 2 * 20, 0.6);
  EXPECT_NEAR(
      nanosecondsOf(vectorCall("Muls", "float32", R"(["b"])", R"(, "src0_block_stride": 16)")),
      13 + 23 + 8 * 20, 0.6);
  EXPECT_NEAR(nanosecondsOf(vectorCall("Exp", "float16", R"(["b"])")), 13 + 28 + 4 * 10, 0.6);
  // A call that the model has never heard of costs as much as Add.
  EXPECT_NEAR(nanosecondsOf(vectorCall("Novel", "float32", R"(["b"])")), 13 + 22 + 20, 0.6);
}

TEST(PipeModel, TimesACopyByItsRowsItsLinesAndL2) {
  EXPECT_NEAR(nanosecondsOf(copyCall("copy_in", 0, 1, 10'200)), 13 + 10'200 / 102.0 + 278, 0.6);
  EXPECT_NEAR(nanosecondsOf(copyCall("copy_in", 0, 1, 10'200), 1, "warm"),
              13 + 10'200 / 102.0 + 156, 0.6);
  EXPECT_NEAR(nanosecondsOf(copyCall("copy_out", 0, 1, 6400)), 13 + 6400 / 64.0 + 100, 0.6);
  EXPECT_NEAR(nanosecondsOf(copyCall("copy_in", 0, 50, 32)), 13 + 50 * 6 + 278, 0.6);
  // Each of these rows touches two lines.
  EXPECT_NEAR(nanosecondsOf(copyCall("copy_out", 496, 50, 32)), 13 + 50 * 1024 / 64.0 + 100, 0.6);
  // The second read of an address hits, but cannot end before the first.
  EXPECT_NEAR(nanosecondsOf(copyCall("copy_in", 0, 1, 32) + "," + copyCall("copy_in", 0, 1, 32)),
              13 + 18 + 278, 0.6);
  // Two cores share a port, and what both read hits.
  EXPECT_NEAR(nanosecondsOf(copyCall("copy_in", 0, 1, 10'200), 2), 13 + 2 * 100 + 278, 0.6);
  EXPECT_NEAR(nanosecondsOf(copyCall("copy_in", 0, 1, 10'200, 0), 2), 13 + 2 * 100 + 156, 0.6);
}

TEST(PipeModel, RunsMoreBlocksThanCoresInWaves) {
  const std::string add = vectorCall("Add", "float32", R"(["a", "c"])");
  EXPECT_NEAR(nanosecondsOf(add, 3), 2 * 37 + 55, 0.6);
  EXPECT_NEAR(nanosecondsOf(add, 3, "cold", 2), 55 + 37 + 640 + 55, 0.6);
}

class Probes : public testing::Test {
 protected:
  template <typename Probe>
  timeline::Replayed replay(const Probe& probe, bool isCold = true) {
    return timeline::estimateFrom(kernels_.run(probe).recording->record(), {kChip, isCold, true});
  }
  Estimate estimate(const AddProbe& probe) { return replay(probe, false).estimate; }

  static double neutralUs(int64_t elements, const std::string& buffers, int64_t blocks,
                          const std::string& calls) {
    const Json timingCase = must(parseJson(fmt::format(
        R"({{"tensors": {{"x": {0}, "y": {0}, "z": {0}}}, "buffers": {{{1}}}, "program": [{{"blocks": {2}, "calls": [{3}]}}]}})",
        2 * elements, buffers, blocks, calls)));
    return timeline::estimateFrom(recordOfCase(timingCase), {kChip}).estimate.microseconds;
  }

  /// A small L2, so that the reduced sizes spill as the published ones do.
  static inline const timeline::Chip kChip{"A2", 48, 24, 1850, 12 << 20};
  ProbeKernels kernels_;
};

TEST_F(Probes, TheRecordOfAddGivesTheTimesOfItsNeutralForm) {
  constexpr int64_t kElements = int64_t{48} * 16256 * 4;
  for (const AddProbe& probe :
       {AddProbe{
            .elements = 32768, .blocks = 1, .tile = 4096, .buffers = 1, .gap = 0, .usesScalars = 1},
        AddProbe{.elements = 1 << 19, .blocks = 1, .tile = 4096, .buffers = 1, .gap = 0},
        AddProbe{.elements = 3 << 20, .blocks = 48, .tile = 4096, .buffers = 1, .gap = 0},
        AddProbe{.elements = 3 << 20, .blocks = 48, .tile = 16384, .buffers = 1, .gap = 0},
        AddProbe{.elements = 3 << 20, .blocks = 48, .tile = 16384, .gap = 0},
        AddProbe{.elements = 3 << 20, .blocks = 48, .tile = 16384, .gap = 0, .bypassesL2 = 1},
        AddProbe{
            .elements = kElements, .blocks = 48, .tile = 16256, .gap = 256, .bypassesL2 = 1}}) {
    const int64_t bytes = 2 * probe.tile;
    std::vector<std::string> buffers;
    std::vector<std::string> copies;
    for (const char* name : {"x", "y", "z"}) {
      const int64_t start =
          std::ssize(buffers) * probe.buffers * bytes + (buffers.empty() ? 0 : probe.gap);
      buffers.push_back(fmt::format(R"("{}": {{"depth": {}, "addresses": [{}, {}]}})", name,
                                    probe.buffers, start, start + bytes));
      copies.push_back(fmt::format(
          R"({{"op": "{0}", "tensor": "{1}", "buffer": "{1}", "offset": 0, "steps": [{2}, {3}], "rows": 1, "row_bytes": {3}, "bypass_l2": {4}}})",
          *name == 'z' ? "copy_out" : "copy_in", name, 2 * probe.elements / probe.blocks, bytes,
          probe.bypassesL2 != 0 && *name != 'z'));
    }
    const std::string loop = fmt::format(
        R"({{"loop": {}, "calls": [{}, {}, {{"op": "{}", "dtype": "float16", "count": {}, "reads": ["x", "y"], "writes": "z"}}, {}]}})",
        probe.elements / probe.blocks / probe.tile, copies[0], copies[1],
        probe.usesScalars != 0 ? "scalar_loop" : "Add", probe.tile, copies[2]);
    const double expected =
        neutralUs(probe.elements, fmt::format("{}", fmt::join(buffers, ",")), probe.blocks, loop);
    EXPECT_NEAR(replay(probe).estimate.microseconds, expected, 0.02 * expected) << loop;
  }
}

TEST_F(Probes, TheRecordOfACopyGivesTheTimesOfItsNeutralForm) {
  for (const CopyProbe& probe : {CopyProbe{48, 32, 2048, 1, 64},
                                 {48, 32, 2048, 32, 64},
                                 {48, 32, 2048, 32, 1024},
                                 {48, 32, 2047, 32, 1024}}) {
    const int64_t pitch = 2 * probe.columns;
    const auto copy = [&](int64_t offset, int64_t bytes) {
      return fmt::format(
          R"({{"op": "copy_in", "tensor": "x", "buffer": "x", "offset": {}, "steps": [{}, {}, {}], "rows": {}, "row_bytes": {}, "pitch": {}}})",
          offset, probe.rows * pitch, probe.height * pitch, 2 * probe.width, probe.height, bytes,
          pitch);
    };
    const int64_t rest = 2 * (probe.columns % probe.width);
    const std::string loop =
        fmt::format(R"({{"loop": {}, "calls": [{{"loop": {}, "calls": [{}]}}{}]}})",
                    probe.rows / probe.height, probe.columns / probe.width,
                    copy(0, 2 * probe.width), rest > 0 ? "," + copy(pitch - rest, rest) : "");
    const double expected = neutralUs(probe.blocks * probe.rows * probe.columns,
                                      R"("x": {"depth": 1})", probe.blocks, loop);
    EXPECT_NEAR(replay(probe).estimate.microseconds, expected, 0.02 * expected) << loop;
  }
}

TEST_F(Probes, FollowingEachPieceOfAdviceLowersTheEstimate) {
  using enum Advice::Kind;
  const struct {
    Advice::Kind kind;
    AddProbe slow, mended;
  } cases[] = {{SmallCopies, {.tile = 256}, {}},
               {ShortRows, {.row = 16}, {}},
               {UnalignedCopies,
                {.elements = int64_t{272} * 32 * 128, .tile = int64_t{272} * 32, .row = 272},
                {.elements = int64_t{272} * 32 * 128, .tile = int64_t{272} * 32, .row = 256}},
               {NoOverlap, {.buffers = 1, .rounds = 8}, {.rounds = 8}},
               {BankConflicts, {.gap = 0, .rounds = 16}, {.rounds = 16}},
               {ShortVectorCalls, {.piece = 128}, {}},
               {ScalarLoop, {.elements = 1 << 17, .usesScalars = 1}, {.elements = 1 << 17}},
               {ScalarWaits, {.piece = 2048, .peeks = 1}, {.piece = 2048}},
               {IdleCores, {.blocks = 2}, {.blocks = 16}},
               {UnevenCores, {.share = 8192}, {}},
               {ManyWaves, {.blocks = 1024}, {.blocks = 32}}};
  for (const auto& [kind, slow, mended] : cases) {
    const auto has = [wanted = kind](const Estimate& each) {
      return std::ranges::count(each.advice, wanted, &Advice::kind) > 0;
    };
    const Estimate before = estimate(slow);
    const Estimate after = estimate(mended);
    EXPECT_TRUE(has(before)) << static_cast<int>(kind) << compactJson(before);
    EXPECT_FALSE(has(after) && kind != IdleCores) << compactJson(after);
    EXPECT_LT(after.microseconds, 0.97 * before.microseconds) << static_cast<int>(kind);
    EXPECT_TRUE(std::ranges::is_sorted(before.advice, std::greater(), &Advice::gainShare));
  }
}

TEST_F(Probes, NamesTheBlindSpotThatCarriesTheWork) {
  EXPECT_THAT(estimate({}).blindSpots, IsEmpty());
  EXPECT_THAT(estimate({.addsAtomically = 1}).blindSpots, ElementsAre(BlindSpot::Atomics));
  EXPECT_THAT(estimate({.sharesInputs = 1}).blindSpots, ElementsAre(BlindSpot::SharedAddresses));
  EXPECT_THAT(replay(CopyProbe{4, 32, 412, 32, 206}).estimate.blindSpots,
              ElementsAre(BlindSpot::RaggedRows));
}

TEST_F(Probes, NoCorePassesAMeetingBeforeTheLastHasCome) {
  const timeline::Replayed met = replay(AddProbe{.meets = 1});
  EXPECT_THAT(met.estimate.borrowed, ElementsAre("SyncAll"));
  const auto lane = [&](size_t core, timeline::Pipe pipe) {
    return met.timeline->cores[core][indexOf(pipe)];
  };
  EXPECT_GT(lane(0, timeline::Pipe::Mte2)[2].start, lane(7, timeline::Pipe::Mte3)[0].end);
  EXPECT_EQ(lane(0, timeline::Pipe::Mte3).size(), 16);
}

TEST_F(Probes, BlocksThatDifferOnlyInTheirPlaceAreStoredOnce) {
  EXPECT_EQ(kernels_.run(AddProbe{}).recording->record().launches.front().storedCalls(), 16 * 4);
}

TEST_F(Probes, TheTimelineShowsEachCallWhenZoomedAndFewPatchesWhenNot) {
  const timeline::Timeline all = *replay(AddProbe{.blocks = 1, .tile = 128, .buffers = 1}).timeline;
  EXPECT_LT(drawTimeline(all, TimelineWindow::of(all), "").patches.size(), 50);
  const timeline::Timeline::Span& add = all.cores[0][indexOf(timeline::Pipe::Vector)][100];
  EXPECT_EQ(add.awaitedPipe, timeline::Pipe::Mte2);
  const TimelineWindow near{add.start - 100, add.start + 100};
  const Drawing drawing = drawTimeline(all, near, "");
  const auto patch = std::ranges::find(drawing.patches, "Add", &Drawing::Patch::label);
  ASSERT_NE(patch, drawing.patches.end());
  EXPECT_NEAR(patch->x, 0.5, 1e-6);
  EXPECT_THAT(drawing.lines, Not(IsEmpty()));
  EXPECT_EQ(findSiteAt(all, near, {patch->x + patch->width / 2, patch->y + patch->height / 2}),
            &all.sites[add.site]);
  EXPECT_EQ(findSiteAt(all, near, {0.1, patch->y + patch->height / 2}), nullptr);
}

}  // namespace
}  // namespace tilescope
