#include "ascend_emu/calls/calls.h"
#include "ascend_emu/calls/high_level.h"
#include "base/arithmetic.h"

namespace tilescope::emu {

void broadcast(Call& call) {
  const Operand& to = call.operands[0];
  const Operand& from = call.operands[2];
  const int64_t rows = call.whole(0);
  const int64_t columns = call.whole(1);
  const int64_t sourceRows = call.whole(2);
  const int64_t sourceColumns = call.whole(3);
  if (rows == 0 || columns == 0) return;
  if ((sourceRows != rows && sourceRows != 1) || (sourceColumns != columns && sourceColumns != 1))
    call.refuse(
        {"{} x {} cannot be broadcast to {} x {}", sourceRows, sourceColumns, rows, columns});
  const int64_t width = bytesOf(to.element);
  if (sourceRows < rows && sourceColumns > 1 && columns * width % kBlockBytes != 0) {
    throw Finding{
        Finding::Kind::Misalignment,
        call.where,
        {"a row that is broadcast has {} B, which is no multiple of 32", columns * width}};
  }
  checkAligned(to.place, call.where);
  checkAligned(from.place, call.where);
  const int64_t sourceBytes = saturatingMul(sourceRows, sourceColumns * width);
  const std::byte* bytes = call.read(from, 0, sourceBytes);
  const std::vector<std::byte> source(bytes, bytes + sourceBytes);
  spendTemporary(call);
  std::byte* target = call.write(to, 0, saturatingMul(rows, columns * width));
  for (int64_t i = 0; i < rows * columns; ++i) {
    const int64_t index = i / columns % sourceRows * sourceColumns + i % columns % sourceColumns;
    std::memcpy(target + i * width, &source[index * width], width);
  }
  call.core.counts.vector_elements += rows * columns;
}

void reduceAxis(Call& call) {
  const Matrix matrix = Matrix::read(call);
  if (matrix.rows == 0) return;
  spendTemporary(call);
  const bool reducesColumns = call.whole(3) != 0;
  const int64_t length = reducesColumns ? matrix.rows : matrix.columns;
  std::vector<double> results(reducesColumns ? matrix.columns : matrix.rows);
  for (int64_t line = 0; line < std::ssize(results); ++line) {
    const auto at = [&](int64_t i) {
      return matrix.values[reducesColumns ? i * matrix.columns + line : line * matrix.columns + i];
    };
    const bool isLogical = call.op() == Op::AxisAny || call.op() == Op::AxisAll;
    double result = isLogical ? static_cast<double>(at(0) != 0) : at(0);
    for (int64_t i = 1; i < length; ++i) result = call.instruction.formula.real(result, at(i), 0);
    results[line] = call.op() == Op::AxisMean ? result / static_cast<double>(length) : result;
  }
  writeValues(call, call.operands[0], 0, results);
}

}  // namespace tilescope::emu
