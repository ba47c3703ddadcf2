// Mmad, Fixpipe, and the Matmul object, which does both.

#include <algorithm>

#include "ascend_emu/calls/calls.h"
#include "ascend_emu/calls/fractals.h"

namespace tilescope::emu {
namespace {

// The values of `unitFlag`.
constexpr int64_t kKeepsUnits = 2;
constexpr int64_t kHandsUnitsOver = 3;

/// Numbers in strips of 16 columns, as L0C holds them. Doubles hold sums of int8 exactly.
class Strips {
 public:
  Strips(int64_t rows, int64_t columns)
      : rows_(rows), columns_(columns), values_(rows * alignUp(columns, kFractalLines)) {}

  double& at(int64_t row, int64_t column) {
    return values_[(column / kFractalLines * rows_ + row) * kFractalLines + column % kFractalLines];
  }

  template <typename ValueAt>
  void fill(const ValueAt& valueAt) {
    for (int64_t row = 0; row < rows_; ++row) {
      for (int64_t column = 0; column < columns_; ++column) at(row, column) = valueAt(row, column);
    }
  }

  /// Adds a * b. `a` is row by row, and as long as `b` is tall.
  void addProduct(const std::vector<double>& a, Strips& b) {
    for (int64_t column = 0; column < columns_; column += kFractalLines) {
      for (int64_t row = 0; row < rows_; ++row) {
        std::array<double, kFractalLines> sums{};
        const double* line = &b.at(0, column);
        for (int64_t k = 0; k < b.rows_; ++k, line += kFractalLines) {
#pragma GCC unroll 16
          for (int64_t i = 0; i < kFractalLines; ++i) sums[i] += a[row * b.rows_ + k] * line[i];
        }
        for (int64_t i = 0; i < kFractalLines; ++i) at(row, column + i) += sums[i];
      }
    }
  }

 private:
  int64_t rows_, columns_;
  std::vector<double> values_;
};

double valueIn(const std::byte* bytes, Element element, int64_t index) {
  return realOf(loadElement(bytes, element, index), element);
}

template <typename ValueOfA, typename ValueOfB>
void addProduct(const Call& call, Strips& sums, int64_t rows, int64_t columns, int64_t depth,
                const ValueOfA& valueOfA, const ValueOfB& valueOfB) {
  std::vector<double> a;
  a.reserve(rows * depth);
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t k = 0; k < depth; ++k) a.push_back(valueOfA(row, k));
  }
  Strips b(depth, columns);
  b.fill(valueOfB);
  sums.addProduct(a, b);
  const int64_t alongK = ceilDiv(depth, lineOf(call.operands[1].element));
  call.core.recorder.noteWork(
      kCube, ceilDiv(rows, kFractalLines) * ceilDiv(columns, kFractalLines) * alongK, "Mmad");
}

/// Operands 1 and 2 are A and B. Returns the type of their sums.
Element checkFactors(const Call& call) {
  const Element factor = call.operands[1].element;
  requireType(call.instruction.name, factor, {Type::Half, Type::BFloat, Type::Float, Type::Int8},
              call.where);
  requireType(call.instruction.name, call.operands[2].element, {factor.type}, call.where);
  return {factor.type == Type::Int8 ? Type::Int32 : Type::Float, 32};
}

/// With `unitFlag`, each 512 bytes of L0C have a bit in place of the two flags. Mmad waits for it
/// to be clear, and Fixpipe for it to be set.
void passUnits(const Call& call, int64_t flag, int64_t address, int64_t bytes) {
  if (flag == 0) return;
  if (flag != kKeepsUnits && flag != kHandsUnitsOver) call.refuse("unitFlag is 0, 2 or 3");
  const bool isMmad = call.instruction.pipe == kCube;
  std::vector<bool>& isFull = call.core.fullUnits;
  for (int64_t unit = address / kFractalBytes;
       unit < std::min(ceilDiv(address + bytes, kFractalBytes), std::ssize(isFull)); ++unit) {
    if (isFull[unit] == isMmad) {
      throw Finding{Finding::Kind::UnmatchedFlag, call.where,
                    isMmad ? Message("no Fixpipe with unitFlag 3 has drained L0C at address {}, so "
                                     "this would wait for ever",
                                     unit * kFractalBytes)
                           : Message("no Mmad with unitFlag 3 has filled L0C at address {}, so "
                                     "this would wait for ever",
                                     unit * kFractalBytes)};
    }
    if (flag == kHandsUnitsOver) isFull[unit] = isMmad;
  }
}

/// Writes `rows` of `sums` to global memory, by the core's atomic mode or by `atomic`.
template <typename ValueAt>
void storeSums(const Call& call, const GlobalRows& target, const CoreState::AtomicMode& atomic,
               const ValueAt& valueAt) {
  const Element element = call.operands[0].element;
  call.core.global.noteCopyOut(target, atomic.kind != Atomic::None, call.site(), kFixpipe);
  std::vector<std::byte> line(target.bytes);
  for (int64_t row = 0; row < target.count; ++row) {
    for (int64_t column = 0; column < target.bytes / bytesOf(element); ++column)
      storeElement(line.data(), element, column, bitsOf(valueAt(row, column), element));
    storeRow(atomic, target.row(row), line.data(), target.bytes);
  }
  ++call.core.counts.copies_out;
  call.core.counts.bytes_out += target.count * target.bytes;
}

/// Checks a matrix in global memory, and returns what reads it.
auto readerOf(const Call& call, const Operand& operand, int64_t rows, int64_t columns,
              int64_t pitch, bool isTransposed) {
  const int64_t size = bytesOf(operand.element);
  const GlobalRows stored{hostAddressOf(operand.place), isTransposed ? columns : rows,
                          (isTransposed ? rows : columns) * size, pitch * size};
  call.core.global.noteCopyIn(stored, call.site());
  ++call.core.counts.copies_in;
  call.core.counts.bytes_in += stored.count * stored.bytes;
  return [=, element = operand.element](int64_t row, int64_t column) {
    return isTransposed ? valueIn(stored.row(column), element, row)
                        : valueIn(stored.row(row), element, column);
  };
}

}  // namespace

void multiplyBlocks(Call& call) {
  const auto [rows, columns, depth, unitFlag, startsFromBias, startsFromZero, pairsK] =
      call.wholes<7>();
  if (rows == 0 || columns == 0 || depth == 0) return;
  requireIn(call, 0, {Space::L0C});
  requireIn(call, 1, {Space::L0A});
  requireIn(call, 2, {Space::L0B});
  requireAtMost(call, "m, n or k", std::max({rows, columns, depth}), 4095);
  const Element sum = checkFactors(call);
  requireType(call.instruction.name, call.operands[0].element, {sum.type}, call.where);
  const Element factor = call.operands[1].element;
  const int64_t line = lineOf(factor);
  const int64_t alongK =
      alignUp(ceilDiv(depth, line), pairsK != 0 && factor.type == Type::Float ? 2 : 1);
  const int64_t down = ceilDiv(rows, kFractalLines);
  const int64_t across = ceilDiv(columns, kFractalLines);
  const int64_t sumBytes = down * across * 2 * kFractalBytes;
  // The cube keeps large blocks in order by itself.
  if (down * across >= 10) call.core.hazards.order(kCube, kCube);
  if (unitFlag != 0) call.core.hazards.order(kFixpipe, kCube);
  passUnits(call, unitFlag, call.operands[0].place.address, sumBytes);

  const std::byte* a = call.read(
      call.operands[1], 0, rows == 1 ? bytesOf(factor, depth) : down * alongK * kFractalBytes);
  const std::byte* b =
      call.read(call.operands[2], 0, ceilDiv(depth, line) * across * kFractalBytes);
  std::byte* c = call.write(call.operands[0], 0, sumBytes);
  const auto offsetInC = [&](int64_t row, int64_t column) {
    return ((column / kFractalLines * down * kFractalLines) + row) * kFractalLines +
           column % kFractalLines;
  };
  Strips sums(rows, columns);
  if (startsFromZero == 0 && (startsFromBias != 0 || call.operands[3].place.space == Space::Bias)) {
    const Operand table =
        call.has(3) ? call.operands[3] : Operand{{.space = Space::Bias, .isPlacedByHand = true}};
    const std::byte* bias = call.read(table, 0, bytesOf(sum, columns));
    sums.fill([&](int64_t /*row*/, int64_t column) { return valueIn(bias, sum, column); });
  } else if (startsFromZero == 0) {
    sums.fill([&](int64_t row, int64_t column) { return valueIn(c, sum, offsetInC(row, column)); });
  }
  addProduct(
      call, sums, rows, columns, depth,
      [&, isVector = rows == 1](int64_t row, int64_t k) {
        return valueIn(a, factor, isVector ? k : offsetInZz(row, k, alongK, line));
      },
      [&](int64_t k, int64_t column) {
        return valueIn(b, factor, offsetInZn(k, column, across, line));
      });
  std::fill_n(c, sumBytes, kPoison);
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t column = 0; column < columns; ++column)
      storeElement(c, sum, offsetInC(row, column), bitsOf(sums.at(row, column), sum));
  }
}

void drainSums(Call& call) {
  const auto [matrices, rows, columns, height, pitch, sourceMatrixPitch, matrixPitch, clamps,
              rounding, unitFlag] = call.wholes<10>();
  if (matrices == 0 || rows == 0 || columns == 0) return;
  requireIn(call, 1, {Space::L0C});
  requireAtMost(call, "nSize", columns, 4095);
  requireAtMost(call, "mSize", rows, 8192);
  const Operand& from = call.operands[1];
  const Element element = call.operands[0].element;
  const Type wanted = rounding == 0 ? from.element.type : rounding == 1 ? Type::Half : Type::BFloat;
  if (element.type != wanted || (rounding != 0 && from.element.type != Type::Float))
    call.refuse(
        {"quantPre does not turn {} into {}; it is F322F16 for half, F322BF16 for bfloat16_t, and "
         "else NoQuant",
         nameOf(from.element), nameOf(element)});
  if (unitFlag != 0) call.core.hazards.order(kCube, kFixpipe);
  constexpr int64_t kSumLineBytes = 4 * kFractalLines;
  for (int64_t matrix = 0; matrix < matrices; ++matrix) {
    std::vector<const std::byte*> strips;
    for (int64_t strip = 0; strip * kFractalLines < columns; ++strip) {
      const int64_t offset =
          (matrix * sourceMatrixPitch * kFractalLines + strip * height) * kSumLineBytes;
      strips.push_back(call.read(from, offset, rows * kSumLineBytes));
      passUnits(call, unitFlag, from.place.address + offset,
                alignUp(rows, kFractalLines) * kSumLineBytes);
    }
    const int64_t size = bytesOf(element);
    storeSums(call,
              {hostAddressOf(call.operands[0].place) + matrix * matrixPitch * size, rows,
               columns * size, pitch * size},
              call.core.atomic, [&, isRelu = clamps != 0](int64_t row, int64_t column) {
                const double value = valueIn(strips[column / kFractalLines], from.element,
                                             row * kFractalLines + column % kFractalLines);
                return isRelu && value < 0 ? 0 : value;
              });
  }
}

void checkMatmulTiling(Call& call) {
  const auto [rows, columns, depth, blocksOfA, blocksOfB, buffersA, buffersB, buffersC, stepM,
              stepN, biasBytes] = call.wholes<11>();
  const Element factor = call.operands[0].element;
  if (std::min({rows, columns, depth, blocksOfA, blocksOfB, stepM, stepN}) < 1)
    call.refuse("the tiling's base block, steps and depths must be positive");
  if (rows % kFractalLines != 0 || columns % kFractalLines != 0 || depth % lineOf(factor) != 0)
    call.refuse({"the base block is {} × {} × {}, but must be whole fractals of {} × {}", rows,
                 columns, depth, kFractalLines, lineOf(factor)});
  const auto require = [&](Space space, std::initializer_list<int64_t> factors, int64_t more = 0) {
    const int64_t bytes = saturatingAdd(saturatingProduct(factors), more);
    if (bytes <= bytesIn(space)) return;
    throw Finding{
        Finding::Kind::BufferOverflow,
        call.where,
        {"the tiling takes {} B of {}, which has {} B", bytes, nameOf(space), bytesIn(space)}};
  };
  require(Space::L0A, {rows, bytesOf(factor, depth), std::max<int64_t>(buffersA, 1)});
  require(Space::L0B, {columns, bytesOf(factor, depth), std::max<int64_t>(buffersB, 1)});
  require(Space::L0C, {rows, columns, 4, std::max<int64_t>(buffersC, 1)});
  require(Space::Bias, {biasBytes > 0 ? columns : 0, 4});
  require(Space::L1, {blocksOfA * rows + blocksOfB * columns, bytesOf(factor, depth)},
          columns * biasBytes);
}

void multiplyInPlace(Call& call) {
  const auto [rows, columns, depth, pitch, pitchOfA, pitchOfB, transposesA, transposesB, atomic] =
      call.wholes<9>();
  if (!call.has(1) || !call.has(2)) call.refuse("call SetTensorA and SetTensorB first");
  if (std::min({rows, columns, depth, pitch, pitchOfA, pitchOfB}) < 1)
    call.refuse("the sizes and pitches of a product must be positive");
  if (atomic > static_cast<int64_t>(Atomic::Min)) call.refuse("the atomic mode is from 0 to 3");
  const Element sum = checkFactors(call);
  const Operand& to = call.operands[0];
  if (isReal(sum.type) != isReal(to.element.type) || to.element.bits == 8)
    throw Finding{Finding::Kind::NotEmulated, call.where,
                  "the emulator lacks Matmul's quantisation"};
  // The library orders its own work, and a kernel waits for it.
  call.core.hazards.orderAll();
  Strips sums(rows, columns);
  if (call.has(3))
    sums.fill([bias = readerOf(call, call.operands[3], 1, columns, columns, false)](
                  int64_t /*row*/, int64_t column) { return bias(0, column); });
  addProduct(call, sums, rows, columns, depth,
             readerOf(call, call.operands[1], rows, depth, pitchOfA, transposesA != 0),
             readerOf(call, call.operands[2], depth, columns, pitchOfB, transposesB != 0));
  const int64_t size = bytesOf(to.element);
  const auto valueAt = [&](int64_t row, int64_t column) {
    return rounded(sums.at(row, column), sum);
  };
  if (to.place.space == Space::Global) {
    storeSums(call, {hostAddressOf(to.place), rows, columns * size, pitch * size},
              {static_cast<Atomic>(atomic), to.element}, valueAt);
  } else {
    checkAligned(to.place, call.where);
    for (int64_t row = 0; row < rows; ++row) {
      std::byte* line =
          call.core.ub.write(to.place, row * pitch * size, columns * size, call.where);
      for (int64_t column = 0; column < columns; ++column)
        storeElement(line, to.element, column, bitsOf(valueAt(row, column), to.element));
    }
  }
  call.core.hazards.settle();
  call.core.hazards.orderAll();
}

}  // namespace tilescope::emu
