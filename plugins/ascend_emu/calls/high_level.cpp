#include "ascend_emu/calls/high_level.h"

#include "ascend_emu/repeats.h"

namespace tilescope::emu {

std::vector<double> readValues(const Call& call, const Operand& from, int64_t first,
                               int64_t count) {
  checkAligned(from.place, call.where);
  const std::byte* bytes =
      call.read(from, bytesOf(from.element, first), bytesOf(from.element, count));
  std::vector<double> values(count);
  for (int64_t i = 0; i < count; ++i)
    values[i] = realOf(loadElement(bytes, from.element, i), from.element);
  return values;
}

void writeValues(const Call& call, const Operand& to, int64_t first,
                 std::span<const double> values) {
  checkAligned(to.place, call.where);
  std::byte* bytes =
      call.write(to, bytesOf(to.element, first), bytesOf(to.element, std::ssize(values)));
  for (int64_t i = 0; i < std::ssize(values); ++i)
    storeElement(bytes, to.element, i, bitsOf(values[i], to.element));
  call.core.counts.vector_elements += std::ssize(values);
}

Matrix Matrix::read(const Call& call) {
  Matrix matrix{call.whole(0), call.whole(1), call.whole(2)};
  if (matrix.columns > matrix.pitch)
    call.refuse({"rows of {} elements cannot lie {} apart", matrix.columns, matrix.pitch});
  if (matrix.columns == 0) matrix.rows = 0;
  const Operand& from = call.operands[2];
  if (matrix.rows > 1 && bytesOf(from.element, matrix.pitch) % kBlockBytes != 0) {
    throw Finding{Finding::Kind::Misalignment,
                  call.where,
                  {"rows lie {} B apart, which is no multiple of 32; pad them",
                   bytesOf(from.element, matrix.pitch)}};
  }
  for (int64_t row = 0; row < matrix.rows; ++row) {
    const std::vector<double> values = readValues(call, from, row * matrix.pitch, matrix.columns);
    matrix.values.insert(matrix.values.end(), values.begin(), values.end());
  }
  return matrix;
}

void spendTemporary(const Call& call) {
  call.finishStep(kVector, kVector);
  resetMask(call.core.registers);
  // With no TPipe, the kernel lays out UB itself, and nothing says what is free.
  if (!call.has(1) && call.core.registers.pipe == nullptr) return;
  const Local space = call.has(1) ? call.operands[1].place : call.core.buffers.stackBuffer();
  if (!call.has(1) && space.bits == 0) {
    throw Finding{Finding::Kind::UbOverflow,
                  call.where,
                  {"the buffers leave no stack buffer for {}; give it temporary space",
                   call.instruction.name}};
  }
  int64_t end = std::min(space.address + space.bits / 8, space.limit);
  for (size_t i = 0; i < call.operands.size(); ++i) {
    const int64_t start = call.operands[i].place.address;
    if (i == 1 || !call.has(i) || start < space.address || start >= end) continue;
    end = start;
    call.core.warnings.add(call.where, {"the temporary space of {} overlaps one of its operands",
                                        call.instruction.name});
  }
  if (end > space.address) call.core.ub.poison(space, end - space.address, call.where);
}

}  // namespace tilescope::emu
