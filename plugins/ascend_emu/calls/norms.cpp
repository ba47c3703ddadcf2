#include <algorithm>
#include <cmath>
#include <numeric>

#include "ascend_emu/calls/calls.h"
#include "ascend_emu/calls/high_level.h"

namespace tilescope::emu {
namespace {

/// Fills one block of the operand, if the call has it.
void writeBlockOfRow(const Call& call, size_t operand, int64_t row, double value) {
  if (!call.has(operand)) return;
  const int64_t perBlock = kBlockBytes / bytesOf(call.operands[operand].element);
  writeValues(call, call.operands[operand], row * perBlock, std::vector(perBlock, value));
}

std::vector<double> readOr(const Call& call, size_t operand, int64_t count, double otherwise) {
  return call.has(operand) ? readValues(call, call.operands[operand], 0, count)
                           : std::vector(count, otherwise);
}

}  // namespace

void softMax(Call& call) {
  Matrix matrix = Matrix::read(call);
  if (matrix.rows == 0) return;
  spendTemporary(call);
  for (int64_t index = 0; index < matrix.rows; ++index) {
    const std::span<double> row = matrix.row(index);
    const double most = std::ranges::max(row);
    for (double& value : row) value = std::exp(value - most);
    const double sum = std::accumulate(row.begin(), row.end(), 0.0);
    std::vector<double> padded(matrix.pitch);
    std::ranges::transform(row, padded.begin(), [&](double value) { return value / sum; });
    writeValues(call, call.operands[0], index * matrix.pitch, padded);
    writeBlockOfRow(call, 3, index, sum);
    writeBlockOfRow(call, 4, index, most);
  }
}

void adjustSoftMax(Call& call) {
  const Operand& maxima = call.operands[2];
  const int64_t pitch = call.whole(2);
  for (int64_t row = 0; row < call.whole(0); ++row) {
    const std::byte* most = call.read(maxima, row * kBlockBytes, bytesOf(maxima.element));
    if (loadElement(most, maxima.element) != call.numbers[3].bits) continue;
    const Operand& to = call.operands[0];
    const int64_t bytes = bytesOf(to.element, pitch);
    fillElements(call.write(to, row * bytes, bytes), bytes, to.element, call.numbers[4].bits);
    call.result = 1;
  }
}

void normalise(Call& call) {
  Matrix matrix = Matrix::read(call);
  if (matrix.rows == 0) return;
  const std::vector<double> gamma = readOr(call, 3, matrix.columns, 1);
  const std::vector<double> beta = readOr(call, 4, matrix.columns, 0);
  spendTemporary(call);
  const auto length = static_cast<double>(matrix.columns);
  std::vector<double> means(matrix.rows);
  std::vector<double> spreads(matrix.rows);
  for (int64_t index = 0; index < matrix.rows; ++index) {
    const std::span<double> row = matrix.row(index);
    if (call.op() == Op::LayerNorm)
      means[index] = std::accumulate(row.begin(), row.end(), 0.0) / length;
    for (double& value : row) value -= means[index];
    const double variance = std::inner_product(row.begin(), row.end(), row.begin(), 0.0) / length;
    const double scale = 1 / std::sqrt(variance + call.real(3));
    for (int64_t i = 0; i < matrix.columns; ++i) row[i] = row[i] * scale * gamma[i] + beta[i];
    writeValues(call, call.operands[0], index * matrix.pitch, row);
    spreads[index] = call.whole(4) != 0 ? scale : variance;
  }
  if (call.has(5)) writeValues(call, call.operands[5], 0, means);
  if (call.has(6)) writeValues(call, call.operands[6], 0, spreads);
}

}  // namespace tilescope::emu
