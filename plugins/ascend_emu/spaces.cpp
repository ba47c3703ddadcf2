#include "ascend_emu/spaces.h"

#include <algorithm>

namespace tilescope::emu {
namespace {

struct SpaceRow {
  Space space;
  const char* name;
  int64_t bytes, alignment;
};

constexpr std::array kSpaces = {SpaceRow{Space::Ub, "UB", 256 << 10, kBlockBytes},
                                SpaceRow{Space::Bias, "C2", 1024, 64},
                                SpaceRow{Space::L0A, "L0A", 64 << 10, 512},
                                SpaceRow{Space::L0B, "L0B", 64 << 10, 512},
                                SpaceRow{Space::L0C, "L0C", 128 << 10, 1024},
                                SpaceRow{Space::L1, "L1", 512 << 10, kBlockBytes}};

const SpaceRow& rowOf(Space space) {
  const auto* row = std::ranges::find(kSpaces, space, &SpaceRow::space);
  return row != kSpaces.end() ? *row : kSpaces.front();
}

}  // namespace

Message nameOf(Space space) {
  if (space == Space::None) return "no buffer";
  if (space == Space::Global) return "global memory";
  return space == Space::Bias ? Message("the bias table") : Message::verbatim(rowOf(space).name);
}

int64_t bytesIn(Space space) { return rowOf(space).bytes; }

int64_t alignmentOf(Space space) { return rowOf(space).alignment; }

int64_t startOf(Space space) {
  int64_t start = 0;
  for (const SpaceRow* row = kSpaces.data(); row != &rowOf(space); ++row) start += row->bytes;
  return start;
}

Space spaceAt(int64_t address) {
  for (const SpaceRow& row : kSpaces) {
    if (address < row.bytes) return row.space;
    address -= row.bytes;
  }
  return Space::None;
}

}  // namespace tilescope::emu
