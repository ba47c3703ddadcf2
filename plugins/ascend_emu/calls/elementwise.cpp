#include "ascend_emu/calls/calls.h"
#include "ascend_emu/repeats.h"

namespace tilescope::emu {
namespace {

/// Each repeat is read whole before it is written, so a call may narrow or widen in place.
void applyFormula(const Call& call, bool readsTarget) {
  const Operand& to = call.operands[0];
  const Element source = call.operands[1].element;
  const Formula& formula = call.instruction.formula;
  const bool hasTensorB = call.operands.size() > 2;
  const Repeats repeats(call, lanesOf(to.element));
  if (repeats.count() == 0) return;
  call.checkOperandsAligned();
  LaneWords a{};
  LaneWords b{};
  LaneWords out{};
  if (!hasTensorB && !call.numbers.empty()) b.fill(call.numbers[0].bits);
  const int64_t option = call.whole(1);
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat) {
    repeats.read(call.operands[1], repeat, a);
    if (hasTensorB) repeats.read(call.operands[2], repeat, b);
    if (readsTarget) repeats.read(to, repeat, out);
    const int end = endOf(repeats.maskOf(repeat));
    for (int lane = 0; lane < end && isReal(source.type); ++lane) {
      out[lane] = bitsOf(formula.real(realOf(a[lane], source), realOf(b[lane], source),
                                      readsTarget ? realOf(out[lane], to.element) : 0),
                         to.element);
    }
    for (int lane = 0; lane < end && !isReal(source.type); ++lane)
      out[lane] = formula.whole(wholeOf(a[lane], source), wholeOf(b[lane], source), option);
    repeats.write(to, repeat, out);
  }
}

}  // namespace

void mapLanes(Call& call) { applyFormula(call, false); }

void accumulateLanes(Call& call) {
  requireType(call.instruction.name, call.operands[1].element,
              {Type::Half, call.operands[0].element.type}, call.where);
  applyFormula(call, true);
}

void mapBits(Call& call) {
  // Whatever the type, a chip counts units of 16 bits.
  std::array<Operand, 3> operands = {call.operands[0], call.operands[1], call.operands[2]};
  for (Operand& operand : operands) operand.element = {Type::UInt16, 16};
  Call retyped = call;
  retyped.operands = operands;
  applyFormula(retyped, false);
}

void shiftLanes(Call& call) {
  const int width = call.operands[0].element.bits;
  if (call.whole(0) < 0 || call.whole(0) > width)
    call.refuse({"a shift is by 0 to {} bits, not by {}", width, call.whole(0)});
  applyFormula(call, false);
}

void duplicate(Call& call) {
  const Repeats repeats(call, lanesOf(call.operands[0].element));
  if (repeats.count() > 0) call.checkOperandsAligned();
  LaneWords words;
  words.fill(call.numbers[0].bits);
  for (int64_t repeat = 0; repeat < repeats.count(); ++repeat)
    repeats.write(call.operands[0], repeat, words);
}

}  // namespace tilescope::emu
