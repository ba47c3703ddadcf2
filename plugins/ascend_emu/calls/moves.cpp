#include "ascend_emu/calls/calls.h"
#include "ascend_emu/repeats.h"
#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

constexpr int64_t kBlocksPerRepeat = kRepeatBytes / kBlockBytes;

std::byte* writeBlock(const Call& call, int64_t repeat, int64_t block) {
  const Operand& to = call.operands[0];
  call.core.counts.vector_elements += kBlockBytes / bytesOf(to.element);
  return call.write(to, (repeat * to.repeatStride + block * to.blockStride) * kBlockBytes,
                    kBlockBytes);
}

/// For a repeat of more lanes than the unit has: where the lanes from `first` on start.
int64_t blockOfLongRepeat(const Operand& operand, int64_t repeat, int64_t first) {
  return repeat * operand.repeatStride +
         bytesOf(operand.element, first) / kBlockBytes * operand.blockStride;
}

/// Of GatherMask's built-in patterns.
bool keeps(int64_t pattern, int64_t position) {
  return pattern <= 2 ? position % 2 == pattern - 1 : pattern == 7 || position % 4 == pattern - 3;
}

}  // namespace

void broadcastBlocks(Call& call) {
  const Element element = call.operands[0].element;
  const int64_t repeats = checkedRepeats(call);
  if (repeats > 0) call.checkOperandsAligned();
  const int64_t bytes = bytesOf(element, kBlocksPerRepeat);
  std::array<uint64_t, kBlocksPerRepeat> words{};
  for (int64_t repeat = 0; repeat < repeats; ++repeat) {
    loadElements(call.read(call.operands[1], repeat * bytes, bytes), element, 0, kBlocksPerRepeat,
                 words.data());
    for (int64_t block = 0; block < kBlocksPerRepeat; ++block)
      fillElements(writeBlock(call, repeat, block), kBlockBytes, element, words[block]);
  }
}

void copyLanes(Call& call) {
  const Operand& to = call.operands[0];
  const Operand& from = call.operands[1];
  const Repeats parts(call, lanesOf(to.element));
  if (parts.count() == 0) return;
  call.checkOperandsAligned();
  // In counter mode, the total is that of each repeat.
  const int64_t partsPerRepeat = call.core.registers.isCounting ? parts.count() : 1;
  LaneWords words{};
  for (int64_t repeat = 0; repeat < checkedRepeats(call); ++repeat) {
    for (int64_t part = 0; part < partsPerRepeat; ++part) {
      const int64_t first = part * parts.lanes();
      readLanes(call, from, blockOfLongRepeat(from, repeat, first), parts.maskOf(part), words);
      writeLanes(call, to, blockOfLongRepeat(to, repeat, first), parts.maskOf(part), words);
    }
  }
}

void gatherLanes(Call& call) {
  const Operand& from = call.operands[1];
  const Repeats repeats(call, lanesOf(from.element));
  if (repeats.count() > 0) call.checkOperandsAligned();
  LaneWords words{};
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat) {
    repeats.read(call.operands[2], repeat, words);
    const LaneMask mask = repeats.maskOf(repeat);
    for (int lane = 0; lane < repeats.lanes(); ++lane) {
      if (!isOn(mask, lane)) continue;
      // A chip adds in 32 bits, so a negative offset leads to before the base.
      const auto offset = static_cast<int32_t>(call.whole(0) + words[lane]);
      words[lane] = loadElement(call.read(from, offset, bytesOf(from.element)), from.element);
    }
    repeats.write(call.operands[0], repeat, words);
  }
}

void gatherBlocks(Call& call) {
  const Operand& offsets = call.operands[2];
  const int64_t repeats = checkedRepeats(call);
  if (repeats > 0) call.checkOperandsAligned();
  std::array<std::array<std::byte, kBlockBytes>, kBlocksPerRepeat> blocks{};
  for (int64_t repeat = 0; repeat < repeats; ++repeat) {
    const std::byte* words = call.read(offsets, repeat * kBlockBytes, kBlockBytes);
    for (int64_t block = 0; block < kBlocksPerRepeat; ++block) {
      const auto offset = static_cast<int64_t>(loadElement(words, offsets.element, block));
      checkAligned({.address = call.operands[1].place.address + offset}, call.where);
      std::memcpy(&blocks[block], call.read(call.operands[1], offset, kBlockBytes), kBlockBytes);
    }
    for (int64_t block = 0; block < kBlocksPerRepeat; ++block)
      std::memcpy(writeBlock(call, repeat, block), &blocks[block], kBlockBytes);
  }
}

void gatherByMask(Call& call) {
  const Operand& from = call.operands[1];
  const bool hasBits = call.operands.size() > 2;
  const int64_t pattern = call.whole(0);
  if (!hasBits && (pattern < 1 || pattern > 7))
    call.refuse({"the patterns of GatherMask are 1 to 7, and not {}", pattern});
  call.checkOperandsAligned();
  const int lanes = lanesOf(from.element);
  const int64_t length = call.whole(1) >= 0 ? call.whole(1) : lanes;
  LaneWords words{};
  for (int64_t repeat = 0; repeat < call.lanes.repeats; ++repeat) {
    for (int64_t first = 0; first < length; first += lanes) {
      const auto count = static_cast<int>(std::min<int64_t>(length - first, lanes));
      LaneMask bits = 0;
      if (hasBits) {
        const int64_t offset = repeat * call.operands[2].repeatStride * kBlockBytes + first / 8;
        std::memcpy(&bits, call.read(call.operands[2], offset, ceilDiv(count, 8)),
                    ceilDiv(count, 8));
      }
      for (int lane = 0; lane < count && !hasBits; ++lane)
        bits |= LaneMask{keeps(pattern, lane)} << lane;
      bits &= leadingLanes(count);
      readLanes(call, from, blockOfLongRepeat(from, repeat, first), leadingLanes(endOf(bits)),
                words);
      int kept = 0;
      for (int lane = 0; lane < count; ++lane) {
        if (isOn(bits, lane)) words[kept++] = words[lane];
      }
      std::byte* target = call.write(call.operands[0], bytesOf(from.element, call.result),
                                     bytesOf(from.element, kept));
      storeElements(target, from.element, 0, kept, words.data());
      call.result += kept;
    }
  }
  call.core.counts.vector_elements += call.lanes.repeats * length;
  resetMask(call.core.registers);
}

void countUp(Call& call) {
  const Operand& to = call.operands[0];
  const Repeats repeats(call, lanesOf(to.element));
  if (repeats.count() == 0) return;
  call.checkOperandsAligned();
  // The scalar unit writes the first block, and V makes the rest from it.
  if (call.op() == Op::ArithProgression) call.core.hazards.order(kScalar, kVector);
  LaneWords words{};
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat) {
    for (int lane = 0; lane < repeats.lanes(); ++lane) {
      const auto index = static_cast<double>(repeat * repeats.lanes() + lane);
      words[lane] = bitsOf(call.real(0) + index * call.real(1), to.element);
    }
    repeats.write(to, repeat, words);
  }
}

}  // namespace tilescope::emu
