#include "kernels/split/group_drawing.h"

#include <algorithm>
#include <map>

namespace tilescope::split {
namespace {

using Tone = Drawing::Tone;

Tone toneOf(GroupType type) {
  switch (type) {
    case kAligned: return Tone::Blue;
    case kDefault: return Tone::Orange;
    case kSmallTail: return Tone::Green;
    case kAlignedSmallTail: return Tone::Purple;
    case kNone: break;
  }
  return Tone::Grey;
}

}  // namespace

Drawing drawGroups(const Inputs& inputs, const Grouping& grouping) {
  constexpr size_t kMostOutputsShown = 256;
  const int64_t extent = inputs.shape[inputs.axis];
  const double scale = 1 / static_cast<double>(std::max<int64_t>(extent, 1));
  Drawing drawing{.title = "The outputs that are copied together, by our rules and not CANN's",
                  .height = 56,
                  .x = {{"axis {}", inputs.axis}, {{0, "0"}, {1, std::to_string(extent)}}},
                  .y = {{}, {{0.75, Message("outputs").text()}, {0.25, Message("groups").text()}}}};
  std::map<GroupType, int64_t> counts;
  int64_t offset = 0;
  for (const Group& group : grouping.groups) {
    const int64_t groupOffset = offset;
    const Tone tone = toneOf(group.type);
    for (int64_t i = group.start; i < group.end; offset += inputs.sizes[i++]) {
      if (inputs.sizes.size() > kMostOutputsShown) continue;
      const int64_t bytes = inputs.sizes[i] * grouping.innerElements * bytesOf(inputs.type);
      drawing.patches.push_back({offset * scale,
                                 0.5,
                                 inputs.sizes[i] * scale,
                                 0.5,
                                 tone,
                                 0.15,
                                 std::to_string(inputs.sizes[i]),
                                 {"output {}: {} B of each row", i, bytes}});
    }
    const double width = (offset - groupOffset) * scale;
    if (inputs.sizes.size() > kMostOutputsShown) {
      drawing.patches.push_back({groupOffset * scale, 0.5, width, 0.5, tone, 0.15,
                                 "×" + std::to_string(group.members())});
    }
    drawing.patches.push_back(
        {groupOffset * scale,
         0,
         width,
         0.5,
         tone,
         0.55,
         groupTypeName(group.type),
         {"outputs {} to {}: {}", group.start, group.end - 1, groupTypeName(group.type)}});
    ++counts[group.type];
  }
  for (const auto& [type, count] : counts) {
    drawing.legend.push_back({toneOf(type), {"{} {}", count, groupTypeName(type)}});
  }
  return drawing;
}

}  // namespace tilescope::split
