#include "kernels/common/tile_drawing.h"

#include <algorithm>

#include "base/arithmetic.h"

namespace tilescope {
namespace {

using Tone = Drawing::Tone;

/// One of the equal pieces that a length is cut into, or a gap for `skipped` of them.
struct Piece {
  int64_t index, size, skipped;
  double from, span;
};

/// Positions run from 0 to 1. The last piece may be short, and is drawn so.
std::vector<Piece> cut(int64_t length, int64_t pieceSize, int64_t mostShown) {
  constexpr double kGapWeight = 0.6;
  constexpr double kLeastWeight = 0.15;
  const int64_t count = ceilDiv(length, pieceSize);
  std::vector<Piece> pieces;
  double total = 0;
  for (int64_t i = 0; i < count; ++i) {
    const int64_t skipped = count > mostShown && i == mostShown - 2 ? count - 1 - i : 0;
    const int64_t size = std::min(pieceSize, length - i * pieceSize);
    const double weight =
        skipped > 0 ? kGapWeight : std::max(kLeastWeight, size / static_cast<double>(pieceSize));
    pieces.push_back({i, size, skipped, total, weight});
    total += weight;
    i += std::max<int64_t>(0, skipped - 1);
  }
  for (Piece& piece : pieces) {
    piece.from /= total;
    piece.span /= total;
  }
  return pieces;
}

}  // namespace

Drawing drawTiles(Message title, const RowTiles& tiles, int64_t columns, int64_t colsPerTile) {
  const CoreShare& share = tiles.share;
  Drawing drawing{.title = std::move(title), .height = 96};
  if (share.cores == 0 || columns == 0) return drawing;
  drawing.x.title = {"{} rows; repeats are left out", share.items()};
  drawing.y = {"columns", {{1, "0"}, {0, std::to_string(columns)}}};
  drawing.legend = {{Tone::Blue, {"tile of {} × {}", tiles.rowsPerTile, colsPerTile}},
                    {Tone::Orange, "tail"}};
  const std::vector<Piece> chunks = cut(columns, colsPerTile, 4);
  for (const Piece& core : cut(share.items(), share.length, 4)) {
    const auto add = [&](const Piece& tile, const Piece& chunk, Tone tone, std::string label,
                         Message tip) {
      // The margin sets cores apart.
      const double width = 0.96 * core.span;
      drawing.patches.push_back({core.from + tile.from * width, 1 - chunk.from - chunk.span,
                                 tile.span * width, chunk.span, tone, 0.4, std::move(label),
                                 std::move(tip)});
    };
    if (core.skipped > 0) {
      const Piece whole{.span = 1};
      add(whole, whole, Tone::Empty, Message("{} more", core.skipped).text(),
          {"{} more cores like the first", core.skipped});
      continue;
    }
    drawing.x.ticks.push_back(
        {core.from + core.span / 2, Message("core {}", core.index * tiles.coresPerRow).text()});
    for (const Piece& tile : cut(core.size, tiles.rowsPerTile, share.cores > 1 ? 4 : 10)) {
      for (const Piece& chunk : chunks) {
        if (tile.skipped + chunk.skipped > 0) {
          add(tile, chunk, Tone::Empty, "…",
              {"{} more tiles",
               std::max<int64_t>(tile.skipped, 1) * std::max<int64_t>(chunk.skipped, 1)});
          continue;
        }
        const bool isTail = tile.size < tiles.rowsPerTile || chunk.size < colsPerTile;
        const int64_t firstRow = core.index * share.length + tile.index * tiles.rowsPerTile;
        add(tile, chunk, isTail ? Tone::Orange : Tone::Blue, std::to_string(tile.size),
            {"{} rows from {}, {} columns from {}", tile.size, firstRow, chunk.size,
             chunk.index * colsPerTile});
      }
    }
  }
  return drawing;
}

}  // namespace tilescope
