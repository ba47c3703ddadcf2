#include "kernels/split/formulas.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "kernels/common/launch.h"

namespace tilescope::split {
namespace {

bool isDynamic(int64_t extent) { return extent < 0; }

/// Adds an output of `width` and `type` to `group`, if the rules allow it.
bool tryJoin(Group& group, GroupType type, int64_t width, const Grouping& limits) {
  const int64_t joint = group.width + width;
  const int64_t limit = group.type == kSmallTail ? limits.smallTailLimit : limits.defaultLimit;
  if (group.type == kNone || group.members() >= limits.maxOutputsPerGroup || joint > limit) {
    return false;
  }
  auto shared = static_cast<GroupType>(group.type & type);
  if (shared == kSmallTail && joint > limits.smallTailLimit) return false;
  if (shared == kNone) {
    if (group.members() != 1 || group.type == kDefault) return false;
    shared = kDefault;
  }
  if (shared == kAlignedSmallTail && joint >= limits.smallTailLimit) shared = kAligned;
  group = {group.start, group.end + 1, shared, joint};
  return true;
}

bool canMerge(const Group& left, const Group& right, const Grouping& limits) {
  return left.type != kNone && right.type != kNone &&
         (left.type == right.type || ((left.type & kAligned) != 0 && right.type == kDefault)) &&
         left.width + right.width <= limits.defaultLimit &&
         (left.members() == 1 || right.members() == 1 ||
          left.members() + right.members() <= limits.maxOutputsPerGroup);
}

void mergeNeighbours(Grouping& grouping) {
  std::vector<Group> merged;
  for (const Group& group : grouping.groups) {
    if (merged.empty() || !canMerge(merged.back(), group, grouping)) {
      merged.push_back(group);
    } else {
      Group& left = merged.back();
      left = {left.start, group.end, group.type, left.width + group.width};
    }
  }
  grouping.groups = std::move(merged);
}

}  // namespace

const char* groupTypeName(GroupType type) {
  switch (type) {
    case kDefault: return "default";
    case kAligned: return "aligned";
    case kSmallTail: return "small_tail";
    case kAlignedSmallTail: return "aligned_small_tail";
    case kNone: break;
  }
  return "none";
}

Status checkInputs(const Inputs& inputs) {
  if (bytesOf(inputs.type) == 0) {
    return fail(Errc::BadDtype, "Split cannot copy {} values", nameOf(inputs.type));
  }
  if (inputs.sizes.empty()) return fail(Errc::NoOutputs, "Split needs at least one output");
  if (inputs.axis < 0 || inputs.axis >= std::ssize(inputs.shape)) {
    return fail(Errc::BadAxis, "a shape of rank {} has no axis {}", inputs.shape.size(),
                inputs.axis);
  }
  const int64_t extent = inputs.shape[inputs.axis];
  if (isDynamic(extent) || std::ranges::any_of(inputs.sizes, isDynamic)) return {};
  int64_t total = 0;
  for (const int64_t size : inputs.sizes) total = saturatingAdd(total, size);
  if (total != extent) {
    return fail(Errc::SizeMismatch, "the sizes add up to {}, but axis {} has {}", total,
                inputs.axis, extent);
  }
  return {};
}

void declareGroupKnobs(int64_t outputs, KnobSet& knobs) {
  const auto declare = [&](Knob knob, int64_t initial, std::vector<std::string> worthTrying) {
    knob.origin = Origin::Cann;
    knob.worthTrying = std::move(worthTrying);
    knobs.number(std::move(knob), initial);
  };
  declare({"max_outputs_per_group", "Most outputs in a group", {}, 1, kMaxOutputsPerGroup},
          std::min(ceilDiv(outputs, 2), outputs >= 512 ? kMaxOutputsPerGroup : 16),
          {"2", "4", "8", "16", "32", "48"});
  declare({"group_bytes", "Widest group", {}, 32, 32768, 32}, 8192, {"512", "2048", "32768"});
  declare({"standalone_bytes", "A wider output is copied alone", {}, 0, 32768}, 4096,
          {"1024", "32768"});
  declare({"small_tail_width", "Most elements in a small tail", {}, 0, 64}, 4, {"35"});
  declare({.name = "small_tail_group_width",
           .help = "Most elements in a small-tail group",
           .min = 1,
           .max = 1024,
           .endsStage = true},
          96, {"1024"});
}

Result<Grouping> groupOutputs(const Inputs& inputs, const Config& config) {
  TS_TRY(checkInputs(inputs));
  const int64_t elementBytes = bytesOf(inputs.type);
  Grouping grouping{config.number("max_outputs_per_group"),
                    config.number("group_bytes") / elementBytes,
                    config.number("small_tail_group_width"), -1};
  const auto inner = std::span(inputs.shape).subspan(inputs.axis + 1);
  if (std::ranges::any_of(inner, isDynamic)) return grouping;
  grouping.innerElements = saturatingProduct(inner);

  const bool tailsCanBeSmall = inner.empty() && (elementBytes == 2 || elementBytes == 4);
  const int64_t standaloneBytes = config.number("standalone_bytes");
  const int64_t smallTailWidth = config.number("small_tail_width");
  auto& groups = grouping.groups;
  for (int64_t i = 0; i < std::ssize(inputs.sizes); ++i) {
    const int64_t width = saturatingMul(inputs.sizes[i], grouping.innerElements);
    const int64_t bytes = saturatingMul(width, elementBytes);
    if (bytes == INT64_MAX)
      return fail(Errc::Overflow, "the width of output {} overflows 64 bits", i);
    if (isDynamic(inputs.sizes[i]) || bytes > standaloneBytes) {
      groups.push_back({i, i + 1, kNone, -1});
      continue;
    }
    const int flags = (bytes % kUbBlockBytes == 0 ? kAligned : 0) |
                      (tailsCanBeSmall && width <= smallTailWidth ? kSmallTail : 0);
    const GroupType type = flags == 0 ? kDefault : static_cast<GroupType>(flags);
    if (groups.empty() || !tryJoin(groups.back(), type, width, grouping)) {
      groups.push_back({i, i + 1, type, width});
    }
  }
  mergeNeighbours(grouping);
  for (Group& group : groups) {
    if (group.members() == 1 && (group.type & kSmallTail) != 0) group.type = kDefault;
  }
  mergeNeighbours(grouping);
  return grouping;
}

}  // namespace tilescope::split
