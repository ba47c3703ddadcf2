// Copying pieces of A and B into rows of floats, once per instruction set.

#if defined(TILESCOPE_PACKING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCOPE_PACKING_INL_H
#undef TILESCOPE_PACKING_INL_H
#else
#define TILESCOPE_PACKING_INL_H
#endif

#include <algorithm>

#include "kernels/common/floats-inl.h"
#include "kernels/matmul/host_blocks.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

inline constexpr int64_t kLanes = hn::MaxLanes(Floats());

/// Rows of elements that start `pitch` apart.
template <typename T>
struct Rows {
  T* start;
  int64_t pitch;

  T* operator[](int64_t row) const { return start + row * pitch; }
  Rows from(int64_t row, int64_t column) const { return {start + row * pitch + column, pitch}; }
  operator Rows<const T>() const { return {start, pitch}; }
};

template <SourceType kType>
HWY_INLINE void widen(const Element<kType>* from, int64_t count, float* to) {
  int64_t at = 0;
  for (; at + kLanes <= count; at += kLanes) hn::StoreU(load<kType>(from + at), Floats(), to + at);
  if (at >= count) return;
  std::array<float, kMostLanes> last;
  hn::StoreU(loadBefore<kType>(from + at, from + count), Floats(), last.data());
  std::copy_n(last.data(), count - at, to + at);
}

#if HWY_TARGET != HWY_SCALAR
/// Four floats from each of the rows 0, 4, 8 and so on.
template <typename Tag>
HWY_INLINE hn::Vec<Tag> loadQuads(Tag d, Rows<const float> from) {
  constexpr int64_t kCount = hn::MaxLanes(Tag());
  if constexpr (kCount == 4) {
    return hn::LoadU(d, from.start);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(d, loadQuads(half, from.from(kCount / 2, 0)), loadQuads(half, from));
  }
}

/// Turns kLanes rows of four floats into four rows of kLanes.
HWY_INLINE void transposeQuads(Rows<const float> from, Rows<float> to) {
  const Floats d;
  const Vector a = loadQuads(d, from);
  const Vector b = loadQuads(d, from.from(1, 0));
  const Vector c = loadQuads(d, from.from(2, 0));
  const Vector e = loadQuads(d, from.from(3, 0));
  const Vector lowEven = hn::InterleaveLower(d, a, c);
  const Vector lowOdd = hn::InterleaveLower(d, b, e);
  const Vector highEven = hn::InterleaveUpper(d, a, c);
  const Vector highOdd = hn::InterleaveUpper(d, b, e);
  hn::StoreU(hn::InterleaveLower(d, lowEven, lowOdd), d, to[0]);
  hn::StoreU(hn::InterleaveUpper(d, lowEven, lowOdd), d, to[1]);
  hn::StoreU(hn::InterleaveLower(d, highEven, highOdd), d, to[2]);
  hn::StoreU(hn::InterleaveUpper(d, highEven, highOdd), d, to[3]);
}
#endif

/// `from` has `rows` rows of `columns`.
inline void transpose(Rows<const float> from, int64_t rows, int64_t columns, Rows<float> to) {
  for (int64_t row = 0; row < rows; row += kLanes) {
    int64_t column = 0;
#if HWY_TARGET != HWY_SCALAR
    for (; row + kLanes <= rows && column + 4 <= columns; column += 4)
      transposeQuads(from.from(row, column), to.from(column, row));
#endif
    for (; column < columns; ++column) {
      for (int64_t i = row; i < std::min(row + kLanes, rows); ++i) to[column][i] = from[i][column];
    }
  }
}

/// A matrix as it is multiplied, however it is stored.
template <SourceType kType>
struct Matrix {
  Rows<const Element<kType>> stored;
  bool isTransposed;

  Matrix from(int64_t row, int64_t column) const {
    return {isTransposed ? stored.from(column, row) : stored.from(row, column), isTransposed};
  }

  /// Copies its first rows and columns. `spare` has room for kLinesAtOnce lines of `rows`.
  HWY_INLINE void copy(int64_t rows, int64_t columns, Rows<float> to, float* spare) const {
    if (!isTransposed) {
      for (int64_t row = 0; row < rows; ++row) widen<kType>(stored[row], columns, to[row]);
    } else if constexpr (kType == kFloat32) {
      transpose(stored, columns, rows, to);
    } else {
      const Rows<float> widened{spare, matmul::HostBlocks::pitchFor(rows)};
      for (int64_t first = 0; first < columns; first += matmul::HostBlocks::kLinesAtOnce) {
        const int64_t lines = std::min(matmul::HostBlocks::kLinesAtOnce, columns - first);
        for (int64_t line = 0; line < lines; ++line)
          widen<kType>(stored[first + line], rows, widened[line]);
        transpose(widened, lines, rows, to.from(0, first));
      }
    }
  }
};

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
