// What brings operands to the cube: copies to L1, and loads from there to L0 and the bias table.

#include <algorithm>

#include "ascend_emu/calls/calls.h"
#include "ascend_emu/calls/fractals.h"

namespace tilescope::emu {
namespace {

/// Checks a load from L1, and returns the size of its elements.
int64_t checkLoad(const Call& call) {
  requireIn(call, 0, {Space::L0A, Space::L0B});
  requireIn(call, 1, {Space::L1});
  return bytesOf(call.operands[0].element);
}

/// A square is one fractal of a 16-bit type, two of int8 one above the other, or two of float side
/// by side. Returns an element's byte in them.
int64_t byteInSquare(int64_t row, int64_t column, int64_t size) {
  const int64_t line = kBlockBytes / size;
  return (column / line * kFractalLines + row) * kBlockBytes + column % line * size;
}

void transposeSquare(const std::byte* from, std::byte* to, int64_t size) {
  const int64_t side = size == 1 ? 2 * kFractalLines : kFractalLines;
  for (int64_t row = 0; row < side; ++row) {
    for (int64_t column = 0; column < side; ++column)
      std::copy_n(from + byteInSquare(column, row, size), size,
                  to + byteInSquare(row, column, size));
  }
}

}  // namespace

void requireIn(const Call& call, size_t operand, std::initializer_list<Space> spaces) {
  if (!call.core.isCube) {
    throw Finding{Finding::Kind::NotEmulated,
                  call.where,
                  {"the emulator lacks {} in a kernel that is not for cube cores alone; mark the "
                   "entry __cube__",
                   call.instruction.name}};
  }
  if (call.operands[operand].element.type == Type::Int4)
    throw Finding{Finding::Kind::NotEmulated, call.where,
                  "the emulator lacks int4 on the cube unit"};
  const Local& place = call.operands[operand].place;
  if (std::ranges::count(spaces, place.space) == 0)
    call.refuse({"operand {} of {} must lie in {}, but lies in {}", operand + 1,
                 call.instruction.name, nameOf(*spaces.begin()), nameOf(place.space)});
  checkAligned(place, call.where,
               call.instruction.pipe == kFixpipe ? 64 : alignmentOf(place.space));
}

void requireAtMost(const Call& call, const char* name, int64_t value, int64_t most) {
  if (value > most)
    call.refuse({"{} is {}, but {} takes {} at most", name, value, call.instruction.name, most});
}

void copyToFractals(Call& call) {
  const auto [matrices, rows, columns, sourceMatrixPitch, sourcePitch, height, rowStride,
              matrixPitch] = call.wholes<8>();
  if (matrices == 0 || rows == 0 || columns == 0) return;
  if (call.operands[0].place.space == Space::Ub)
    throw Finding{Finding::Kind::NotEmulated, call.where, "the emulator lacks copies to NZ in UB"};
  requireIn(call, 0, {Space::L1});
  requireAtMost(call, "ndNum", matrices, 4095);
  requireAtMost(call, "nValue", rows, 16384);
  requireAtMost(call, "dstNzC0Stride or dstNzNStride", std::max(height, rowStride), 16384);
  if (matrices > 1) requireAtMost(call, "dstNzMatrixStride", matrixPitch, 16384);
  if (std::min({sourcePitch, height, rowStride}) == 0)
    call.refuse("srcDValue, dstNzC0Stride and dstNzNStride are at least 1");
  const int64_t size = bytesOf(call.operands[0].element);
  for (int64_t matrix = 0; matrix < matrices; ++matrix) {
    const GlobalRows source{
        hostAddressOf(call.operands[1].place) + matrix * sourceMatrixPitch * size, rows,
        columns * size, sourcePitch * size};
    const int64_t readable = call.core.global.noteFractalCopyIn(source, kFractalLines, call.site());
    for (int64_t first = 0; first < source.bytes; first += kBlockBytes) {
      const int64_t bytes = std::min(kBlockBytes, source.bytes - first);
      for (int64_t row = 0; row < rows; ++row) {
        std::byte* line =
            call.write(call.operands[0],
                       matrix * matrixPitch * size + first * height + row * rowStride * kBlockBytes,
                       kBlockBytes);
        std::byte* end = row < readable ? std::copy_n(source.row(row) + first, bytes, line)
                                        : std::fill_n(line, bytes, kPoison);
        std::fill(end, line + kBlockBytes, std::byte{0});
      }
    }
  }
  ++call.core.counts.copies_in;
  call.core.counts.bytes_in += matrices * rows * columns * size;
}

void copyBias(Call& call) {
  requireIn(call, 0, {Space::Bias});
  requireIn(call, 1, {Space::L1});
  if (call.whole(0) > 1)
    throw Finding{Finding::Kind::NotEmulated, call.where,
                  "the emulator lacks a bias in several rows"};
  const Operand& to = call.operands[0];
  const Operand& from = call.operands[1];
  // Here a length counts 64 bytes, and not 32.
  const int64_t bytes = call.whole(0) * 2 * call.whole(1);
  const int64_t count = bytes / bytesOf(from.element);
  const std::byte* source = call.read(from, 0, bytes);
  std::byte* target = call.write(to, 0, bytesOf(to.element, count));
  for (int64_t i = 0; i < count; ++i) {
    const uint64_t bits = loadElement(source, from.element, i);
    storeElement(target, to.element, i,
                 from.element.type == to.element.type
                     ? bits
                     : bitsOf(realOf(bits, from.element), to.element));
  }
}

void loadFractals(Call& call) {
  const auto [first, repeats, stride, gap, transposes] = call.wholes<5>();
  const int64_t size = checkLoad(call);
  if (transposes != 0 && size != 2)
    call.refuse("ifTranspose is for 16-bit types; use LoadDataWithTranspose");
  for (int64_t i = 0; i < repeats; ++i) {
    const std::byte* from =
        call.read(call.operands[1], (first + i * stride) * kFractalBytes, kFractalBytes);
    std::byte* to = call.write(call.operands[0], i * (1 + gap) * kFractalBytes, kFractalBytes);
    if (transposes != 0) {
      transposeSquare(from, to, size);
    } else {
      std::copy_n(from, kFractalBytes, to);
    }
  }
}

void loadSquares(Call& call) {
  const auto [first, repeats, stride, gap, fractalGap] = call.wholes<5>();
  const int64_t size = checkLoad(call);
  const int64_t fractals = size == 2 ? 1 : 2;
  std::array<std::byte, 2 * kFractalBytes> square{};
  for (int64_t i = 0; i < repeats; ++i) {
    transposeSquare(call.read(call.operands[1], (first + i * stride) * fractals * kFractalBytes,
                              fractals * kFractalBytes),
                    square.data(), size);
    for (int64_t half = 0; half < fractals; ++half) {
      std::copy_n(
          &square[half * kFractalBytes], kFractalBytes,
          call.write(call.operands[0], (i * (1 + gap) + half * (1 + fractalGap)) * kFractalBytes,
                     kFractalBytes));
    }
  }
}

void loadWindow(Call& call) {
  const auto [height, firstRow, rows, firstColumn, columns, transposes] = call.wholes<6>();
  if (rows == 0 || columns == 0) return;
  const int64_t size = checkLoad(call);
  const int64_t line = kBlockBytes / size;
  const bool isToB = call.operands[0].place.space == Space::L0B;
  const bool turns = isToB || transposes != 0;
  if (turns && size == 1) call.refuse("this load cannot transpose int8; use LoadDataWithTranspose");
  if (firstRow % kFractalLines != 0 || firstColumn % line != 0) {
    throw Finding{Finding::Kind::Misalignment,
                  call.where,
                  {"the window starts at row {} and column {}, but a fractal has {} × {} elements",
                   firstRow, firstColumn, kFractalLines, line}};
  }
  const int64_t alongK = turns ? alignUp(rows, kFractalLines) / line : ceilDiv(columns, line);
  const int64_t acrossK = ceilDiv(turns ? columns : rows, kFractalLines);
  // In L0B, K is the slower axis, so nothing need follow its last fractal.
  const int64_t bytes = (isToB ? ceilDiv(rows, line) : alongK) * acrossK * kFractalBytes;
  std::byte* to = call.write(call.operands[0], 0, bytes);
  std::fill_n(to, bytes, kPoison);
  for (int64_t first = 0; first < columns; first += line) {
    const std::byte* from = call.read(
        call.operands[1], ((firstColumn + first) / line * height + firstRow) * kBlockBytes,
        rows * kBlockBytes);
    for (int64_t row = 0; row < rows; ++row, from += kBlockBytes) {
      if (!turns) std::copy_n(from, kBlockBytes, to + offsetInZz(row, first, alongK, line) * size);
      for (int64_t i = 0; turns && i < std::min(line, columns - first); ++i) {
        const int64_t offset = isToB ? offsetInZn(row, first + i, acrossK, line)
                                     : offsetInZz(first + i, row, alongK, line);
        std::copy_n(from + i * size, size, to + offset * size);
      }
    }
  }
}

}  // namespace tilescope::emu
