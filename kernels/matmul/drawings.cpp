#include "kernels/matmul/drawings.h"

namespace tilescope::matmul {
namespace {

using Tone = Drawing::Tone;

constexpr int64_t kMostBlocksDrawn = 512;

Drawing frameFor(Message title, const Region& whole) {
  return {.title = std::move(title),
          .height = 150,
          .x = {"columns", {{0, "0"}, {1, std::to_string(whole.columns)}}},
          .y = {"rows", {{1, "0"}, {0, std::to_string(whole.rows)}}}};
}

/// `whole` starts at the corner of C.
Drawing::Patch patchOf(const Region& region, const Region& whole, Tone tone, std::string label) {
  const auto width = static_cast<double>(whole.columns);
  const auto height = static_cast<double>(whole.rows);
  return {region.column / width,
          1 - (region.row + region.rows) / height,
          region.columns / width,
          region.rows / height,
          tone,
          0.4,
          std::move(label),
          {"{} rows from {}, {} columns from {}", region.rows, region.row, region.columns,
           region.column}};
}

}  // namespace

Drawing drawParts(const Record& record) {
  const Region whole{0, 0, record.cube.M, 0, record.cube.N};
  const Region first = record.part(0);
  Drawing drawing =
      frameFor(record.batch > 1 ? Message("One of {} matrices of C, by core", record.batch)
                                : Message("C, by core"),
               whole);
  drawing.legend = {{Tone::Blue, {"part of {} × {}", first.rows, first.columns}}};
  for (int64_t index = 0; index < record.cube.usedCoreNum; ++index) {
    const Region part = record.part(index);
    const bool isTail = part.rows < first.rows || part.columns < first.columns;
    drawing.patches.push_back(
        patchOf(part, whole, isTail ? Tone::Orange : Tone::Blue, std::to_string(index)));
    if (isTail && drawing.legend.size() == 1) drawing.legend.push_back({Tone::Orange, "tail"});
  }
  return drawing;
}

Drawing drawBlocks(const Record& record) {
  const Region part = record.part(0);
  const int64_t count = record.blocksDown(part) * record.blocksAcross(part);
  const Region first = record.block(part, 0);
  Drawing drawing = frameFor("The base blocks of core 0, in their order", part);
  drawing.legend = {{Tone::Green, {"block of {} × {}", first.rows, first.columns}}};
  if (count > kMostBlocksDrawn) drawing.patches.push_back(patchOf(part, part, Tone::Empty, ""));
  for (int64_t index = 0; index < lesser(count, kMostBlocksDrawn); ++index) {
    const Region block = record.block(part, index);
    const bool isTail = block.rows < first.rows || block.columns < first.columns;
    drawing.patches.push_back(
        patchOf(block, part, isTail ? Tone::Orange : Tone::Green, std::to_string(index + 1)));
    // Later blocks are darker, which shows the order where a number has no room.
    drawing.patches.back().strength =
        0.2 +
        0.45 * static_cast<double>(index) / static_cast<double>(lesser(count, kMostBlocksDrawn));
    if (isTail && drawing.legend.size() == 1) drawing.legend.push_back({Tone::Orange, "tail"});
  }
  if (count > kMostBlocksDrawn)
    drawing.legend.push_back({Tone::Empty, {"{} more", count - kMostBlocksDrawn}});
  return drawing;
}

}  // namespace tilescope::matmul
