#include "ascend_emu/calls/calls.h"
#include "ascend_emu/repeats.h"
#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

/// In the order of AscendC::CMPMODE.
enum Relation : uint8_t { kLess, kGreater, kEqual, kLessOrEqual, kGreaterOrEqual, kUnequal };
/// The first of AscendC::SELMODE.
constexpr int64_t kSameBitsInEachRepeat = 0;

bool holds(int64_t relation, double a, double b) {
  switch (relation) {
    case kLess: return a < b;
    case kGreater: return a > b;
    case kEqual: return a == b;
    case kLessOrEqual: return a <= b;
    case kGreaterOrEqual: return a >= b;
    default: return a != b;
  }
}

void markRestUnwritten(const Call& call, int64_t count, int lanes) {
  const int64_t written = count / lanes * lanes;
  call.core.ub.markUnwritten(
      call.operands[0].place.address + written / 8, ceilDiv(count - written, 8),
      {"bits that {} at {} has not written, since it works in whole repeats; round its count of {} "
       "up to {}",
       call.instruction.name, placeText(call.where), count, written + lanes});
}

void checkScratchIsFree(const Call& call) {
  const int64_t scratch = ascendCUbBytes(call.core.architecture);
  if (call.core.buffers.usedBytes() <= scratch) return;
  throw Finding{Finding::Kind::UbOverflow,
                call.where,
                {"Select overwrites UB above {} B, but the buffers take {} B", scratch,
                 call.core.buffers.usedBytes()}};
}

}  // namespace

void compareLanes(Call& call) {
  const Element element = call.operands[1].element;
  const int64_t relation = call.whole(0);
  if (relation != kEqual || element.type != Type::Int32)
    requireType("a comparison other than EQ", element, {Type::Half, Type::Float}, call.where);
  const int lanes = lanesOf(element);
  const bool isCounted = call.lanes.form == Lanes::Form::Count;
  const auto count = static_cast<int64_t>(call.lanes.low);
  const int64_t repeats = isCounted ? count / lanes : checkedRepeats(call);
  if (!isCounted) setMask(call);
  if (repeats > 0) call.checkOperandsAligned();

  LaneWords a{};
  LaneWords b{};
  if (call.op() == Op::CompareScalar) b.fill(call.numbers[1].bits);
  const auto read = [&](const Operand& operand, int64_t repeat, LaneWords& words) {
    const int64_t stride = isCounted ? kRepeatBytes / kBlockBytes : operand.repeatStride;
    readLanes(call, operand, repeat * stride, leadingLanes(lanes), words);
  };
  for (int64_t repeat = 0; repeat < repeats; ++repeat) {
    read(call.operands[1], repeat, a);
    if (call.op() == Op::Compare) read(call.operands[2], repeat, b);
    LaneMask bits = 0;
    for (int lane = 0; lane < lanes; ++lane)
      bits |= LaneMask{holds(relation, realOf(a[lane], element), realOf(b[lane], element))} << lane;
    const bool isForRegister = call.operands[0].element.type == Type::Other;
    void* target = isForRegister ? static_cast<void*>(call.core.registers.compareBits)
                                 : call.write(call.operands[0], repeat * lanes / 8, lanes / 8);
    std::memcpy(target, &bits, lanes / 8);
  }
  call.core.counts.vector_elements += repeats * lanes;
  if (isCounted && count % lanes != 0) markRestUnwritten(call, count, lanes);
}

void selectLanes(Call& call) {
  const Operand& pattern = call.operands[1];
  const bool movesOn = call.whole(0) != kSameBitsInEachRepeat;
  const Repeats repeats(call, lanesOf(call.operands[0].element));
  if (repeats.count() == 0) return;
  call.checkOperandsAligned();
  if (movesOn) checkScratchIsFree(call);
  const bool hasTensorB = call.operands.size() > 3;
  LaneWords a{};
  LaneWords b{};
  if (!hasTensorB) b.fill(call.numbers[1].bits);
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat) {
    const int end = endOf(repeats.maskOf(repeat));
    const int64_t offset = movesOn ? repeat * repeats.lanes() / 8 : 0;
    const void* source = pattern.element.type == Type::Other
                             ? static_cast<const void*>(call.core.registers.compareBits)
                             : call.read(pattern, offset, ceilDiv(end, 8));
    LaneMask bits = 0;
    std::memcpy(&bits, source, ceilDiv(end, 8));
    repeats.read(call.operands[2], repeat, a);
    if (hasTensorB) repeats.read(call.operands[3], repeat, b);
    for (int lane = 0; lane < end; ++lane) a[lane] = isOn(bits, lane) ? a[lane] : b[lane];
    repeats.write(call.operands[0], repeat, a);
  }
}

void moveCompareBits(Call& call) {
  auto& bits = call.core.registers.compareBits;
  call.checkOperandsAligned();
  if (call.op() == Op::GetCmpMask) {
    std::memcpy(call.write(call.operands[0], 0, sizeof bits), bits, sizeof bits);
  } else {
    std::memcpy(bits, call.read(call.operands[0], 0, sizeof bits), sizeof bits);
  }
}

}  // namespace tilescope::emu
