#include "ascend_emu/calls/calls.h"
#include "ascend_emu/calls/high_level.h"

namespace tilescope::emu {

void calculate(Call& call) {
  const Operand& to = call.operands[0];
  const auto count = static_cast<int64_t>(call.lanes.low);
  if (count == 0) return;
  // Read first, so that a wild count is a finding before anything of its size is made.
  std::array<std::vector<double>, 2> terms;
  for (size_t i = 0; i < terms.size(); ++i) {
    const Operand& from = call.operands[2 + i];
    if (from.element.type != Type::Other) terms[i] = readValues(call, from, 0, count);
  }
  for (size_t i = 0; i < terms.size(); ++i) terms[i].resize(count, call.real(i));
  // These two work in their target alone.
  if (call.has(1) || (call.op() != Op::Silu && call.op() != Op::Swish)) spendTemporary(call);

  const Formula& formula = call.instruction.formula;
  auto& [a, b] = terms;
  for (int64_t i = 0; i < count; ++i) {
    a[i] = isReal(to.element.type)
               ? formula.real(a[i], b[i], call.real(2))
               : realOf(formula.whole(static_cast<int64_t>(a[i]), static_cast<int64_t>(b[i]), 0),
                        to.element);
  }
  writeValues(call, to, 0, a);
}

}  // namespace tilescope::emu
