#include "ascend_emu/calls/calls.h"
#include "ascend_emu/calls/high_level.h"
#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

constexpr int kSide = 16;

/// The elements of 16 blocks, of which bytes have 32 each.
using Blocks = std::array<std::array<uint64_t, kBlockBytes>, kSide>;

}  // namespace

void transpose(Call& call) {
  const Element element = call.operands[0].element;
  const int64_t rows = call.whole(1);
  const int64_t columns = call.whole(2);
  const int64_t count = saturatingMul(call.whole(0), rows * columns);
  const int64_t bytes = saturatingMul(count, bytesOf(element));
  if (!call.has(1) && element.bits != 16)
    requireType("Transpose", element, {Type::Half, Type::Int16, Type::UInt16}, call.where);
  call.checkOperandsAligned();
  const std::byte* source = call.read(call.operands[2], 0, bytes);
  std::vector<uint64_t> words(count);
  loadElements(source, element, 0, count, words.data());
  if (call.has(1)) spendTemporary(call);
  std::byte* target = call.write(call.operands[0], 0, bytes);
  for (int64_t i = 0; i < count; ++i) {
    const int64_t within = i % (rows * columns);
    storeElement(target, element, i, words[i - within + within % rows * columns + within / rows]);
  }
  call.core.counts.vector_elements += count;
}

void transposeBlocks(Call& call) {
  const Element element = call.operands[0].element;
  const int64_t repeats = call.lanes.repeats;
  if (repeats > 0) call.checkOperandsAligned();
  // Of a block of bytes, only one half takes part.
  const int columns = element.bits == 32 ? kSide / 2 : kSide;
  const int64_t bytes = bytesOf(element, columns);
  const int64_t targetHalf = element.bits == 8 ? call.whole(0) * bytes : 0;
  const int64_t sourceHalf = element.bits == 8 ? call.whole(1) * bytes : 0;
  Blocks source{};
  for (int64_t repeat = 0; repeat < repeats; ++repeat) {
    // A single repeat has one stride added, which is a quirk of the chip.
    const int64_t step = (repeats == 1 ? 1 : repeat) * kBlockBytes;
    for (int i = 0; i < kSide; ++i) {
      const Operand& from = call.operands[kSide + i];
      loadElements(call.read(from, step * from.repeatStride + sourceHalf, bytes), element, 0,
                   columns, source[i].data());
    }
    for (int block = 0; block < kSide; ++block) {
      const Operand& to = call.operands[block];
      std::byte* target = call.write(to, step * to.repeatStride + targetHalf, bytes);
      for (int i = 0; i < columns; ++i) {
        const int position = block * columns + i;
        storeElement(target, element, i, source[position % kSide][position / kSide]);
      }
    }
  }
  call.core.counts.vector_elements += repeats * kSide * columns;
}

}  // namespace tilescope::emu
