#pragma once

#include <span>

#include "ascend_emu/core_state.h"
#include "ascend_emu/elements.h"

namespace tilescope::emu {

struct Call;

/// What a call makes of up to three values, as floats and as integers.
struct Formula {
  double (*real)(double, double, double) = nullptr;
  int64_t (*whole)(int64_t, int64_t, int64_t) = nullptr;
};

/// A row of the instruction table.
struct Instruction {
  Op op;
  /// As a kernel spells it.
  const char* name;
  Pipe pipe;
  /// Of its first operand. A call whose types depend on each other checks the rest itself.
  TypeSet types;
  void (*run)(Call&);
  Formula formula;
};

const Instruction& instructionOf(Op op);

/// One call of a kernel. `Op` gives the order of its operands and numbers.
struct Call {
  const Instruction& instruction;
  std::span<const Operand> operands;
  Lanes lanes;
  std::span<const Number> numbers;
  Where where;
  CoreState& core;
  int64_t result = 0;

  Op op() const { return instruction.op; }
  Site site() const { return {instruction.name, where}; }
  bool has(size_t operand) const {
    return operand < operands.size() && operands[operand].place.space != Space::None;
  }

  /// A number that the call lacks is 0.
  int64_t whole(size_t index) const {
    return index < numbers.size() ? wholeOf(numbers[index].bits, numbers[index].element) : 0;
  }
  template <size_t kCount>
  std::array<int64_t, kCount> wholes() const {
    std::array<int64_t, kCount> all{};
    for (size_t i = 0; i < kCount; ++i) all[i] = whole(i);
    return all;
  }
  double real(size_t index) const {
    return index < numbers.size() ? realOf(numbers[index].bits, numbers[index].element) : 0;
  }

  LocalMemory& memoryOf(const Operand& operand) const {
    return instruction.pipe == kVector ? core.ub : core.memoryOf(operand.place);
  }
  const std::byte* read(const Operand& operand, int64_t offset, int64_t bytes) const {
    return memoryOf(operand).read(operand.place, offset, bytes, where);
  }
  std::byte* write(const Operand& operand, int64_t offset, int64_t bytes) const {
    return memoryOf(operand).write(operand.place, offset, bytes, where);
  }
  /// Throws unless each operand from `first` on starts on a block.
  void checkOperandsAligned(size_t first = 0) const {
    for (const Operand& operand : operands.subspan(first)) checkAligned(operand.place, where);
  }

  /// For a call of several steps, which orders them itself. The next step runs on `next`.
  void finishStep(Pipe done, Pipe next) const {
    core.hazards.settle();
    core.hazards.order(done, next);
    core.hazards.issue(next, site());
  }

  [[noreturn]] void refuse(const Message& detail) const {
    throw Finding{Finding::Kind::BadArgument, where, detail};
  }
};

}  // namespace tilescope::emu
