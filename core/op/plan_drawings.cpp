#include "op/plan_drawings.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace tilescope {
namespace {

using Tone = Drawing::Tone;

Drawing drawMemory(const Plan& plan, const Soc& soc, Memory memory) {
  // More copies of a buffer than this would be a blur.
  constexpr int64_t kMostCopiesDrawn = 32;
  const int64_t usable = soc.usableBytes(memory);
  const int64_t size = memory == Memory::Ub ? soc.ubBytes : usable;
  const auto whole = static_cast<double>(std::max(size, plan.bytesIn(memory)));
  Drawing drawing{.title = {"{} of one core: {} of {}", nameOf(memory),
                            byteSizeText(plan.bytesIn(memory)), byteSizeText(usable)},
                  .height = memory == Memory::Ub ? 34 : 20};
  int64_t offset = 0;
  const auto add = [&](int64_t bytes, Tone tone, double strength, std::string label, Message tip) {
    if (bytes <= 0) return;
    // The excess is painted over it.
    if (offset + bytes > usable) label.clear();
    drawing.patches.push_back(
        {offset / whole, 0, bytes / whole, 1, tone, strength, std::move(label), std::move(tip)});
    offset += bytes;
  };
  for (const CoreBuffer& buffer : plan.buffers) {
    if (buffer.memory != memory) continue;
    const Tone tone = Drawing::toneOf(std::ssize(drawing.legend));
    const int64_t pieces = buffer.copies <= kMostCopiesDrawn ? buffer.copies : 1;
    for (int64_t piece = 0; piece < pieces; ++piece) {
      const int64_t bytes = buffer.bytes * (buffer.copies / pieces);
      add(bytes, tone, piece == 0 ? 0.6 : 0.35, buffer.name,
          {"{}: {} B at {}", buffer.name, bytes, offset});
    }
    drawing.legend.push_back({tone, buffer.copies == 1
                                        ? Message("{} {}", buffer.name, byteSizeText(buffer.bytes))
                                        : Message("{} {} × {}", buffer.name, buffer.copies,
                                                  byteSizeText(buffer.bytes))});
  }
  if (offset > usable) {
    const Message excess("{} too much", byteSizeText(offset - usable));
    drawing.patches.push_back({usable / whole,
                               0,
                               (offset - usable) / whole,
                               1,
                               Tone::Alert,
                               0.9,
                               excess.text(),
                               {"{} B too much", offset - usable}});
    drawing.legend.push_back({Tone::Alert, excess});
    return drawing;
  }
  drawing.legend.push_back({Tone::Empty, {"free {}", byteSizeText(usable - offset)}});
  add(usable - offset, Tone::Empty, 0.5, "", {"free {} B", usable - offset});
  if (size > usable) {
    const Message reserved("the compiler's {}", byteSizeText(size - usable));
    add(size - usable, Tone::Grey, 0.5, "", reserved);
    drawing.legend.push_back({Tone::Grey, reserved});
  }
  return drawing;
}

}  // namespace

MemoryUse memoryUseOf(const Plan& plan, const Soc& soc) {
  const std::vector<Memory> memories = plan.memories();
  const auto overflowing = std::ranges::find_if(
      memories, [&](Memory each) { return plan.bytesIn(each) > soc.usableBytes(each); });
  const Memory memory = overflowing != memories.end() ? *overflowing : memories.front();
  const int64_t used = plan.bytesIn(memory);
  const int64_t usable = soc.usableBytes(memory);
  return {{"{}: {} of {}", nameOf(memory), byteSizeText(used), byteSizeText(usable)},
          static_cast<double>(used) / static_cast<double>(usable)};
}

Drawing drawPerCore(Message title, const std::vector<int64_t>& amounts, const Message& unit,
                    int64_t cores, double fullShare) {
  cores = std::max(cores, std::ssize(amounts));
  const int64_t most = amounts.empty() ? 1 : std::max<int64_t>(1, std::ranges::max(amounts));
  const double pitch = 1.0 / static_cast<double>(cores);
  Drawing drawing{.title = std::move(title),
                  .height = 64,
                  .x = {"core", {{pitch / 2, "0"}}},
                  .y = {unit, {{0, "0"}, {1, std::to_string(most)}}}};
  if (cores > 1) drawing.x.ticks.push_back({1 - pitch / 2, std::to_string(cores - 1)});
  int64_t lighter = 0;
  int64_t idle = 0;
  for (int64_t core = 0; core < cores; ++core) {
    const int64_t amount = core < std::ssize(amounts) ? amounts[core] : 0;
    const Tone tone = amount == 0                 ? Tone::Empty
                      : amount < fullShare * most ? Tone::Orange
                                                  : Tone::Blue;
    lighter += tone == Tone::Orange ? 1 : 0;
    idle += tone == Tone::Empty ? 1 : 0;
    drawing.patches.push_back({core * pitch,
                               0,
                               pitch,
                               amount == 0 ? 1 : amount / static_cast<double>(most),
                               tone,
                               0.5,
                               "",
                               {"core {}: {} {}", core, amount, unit}});
  }
  drawing.legend = {{Tone::Blue, {"{} fully loaded", cores - lighter - idle}}};
  if (lighter > 0) drawing.legend.push_back({Tone::Orange, {"{} partly loaded", lighter}});
  if (idle > 0) drawing.legend.push_back({Tone::Empty, {"{} idle", idle}});
  return drawing;
}

std::vector<Drawing> drawTiling(const OperatorSet& operators, const Tiling& tiling) {
  const auto op = operators.find(tiling.workload.op);
  if (!op || (!tiling.plan && !tiling.oversized)) return {};
  const Plan& plan = tiling.plan ? *tiling.plan : *tiling.oversized;
  std::vector<Drawing> drawings;
  for (const Memory memory : plan.memories())
    drawings.push_back(drawMemory(plan, tiling.soc, memory));
  if (!tiling.plan) return drawings;
  // A manifest need not say how its work is shared.
  if (!plan.workPerCore.empty() || plan.blockDim == 0) {
    drawings.push_back(drawPerCore("Work per core", plan.workPerCore, plan.workUnit,
                                   tiling.soc.coresOf(plan.coreKind)));
  }
  std::ranges::move(op->tiler->draw(tiling.workload, tiling.soc, tiling.config),
                    std::back_inserter(drawings));
  return drawings;
}

double roundStep(double rough) {
  const double power = std::pow(10, std::floor(std::log10(rough)));
  return power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
}

std::vector<double> ticksBetween(double from, double to, double step) {
  std::vector<double> ticks;
  for (auto i = static_cast<int64_t>(std::ceil(from / step)); static_cast<double>(i) * step <= to;
       ++i)
    ticks.push_back(static_cast<double>(i) * step);
  return ticks;
}

}  // namespace tilescope
