// The micro-kernels, which keep a tile of C in registers; once per instruction set.

#if defined(TILESCOPE_TILES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCOPE_TILES_INL_H
#undef TILESCOPE_TILES_INL_H
#else
#define TILESCOPE_TILES_INL_H
#endif

#include "kernels/matmul/packing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

/// A tile takes three quarters of the registers, of which AVX-512 and NEON have 32.
inline constexpr int64_t kTileRows = 6;
inline constexpr int64_t kTileVectors = kLanes == 16 || !HWY_ARCH_X86 ? 4 : 2;
inline constexpr int64_t kPanelWidth = kTileVectors * kLanes;
inline constexpr int64_t kCacheLineBytes = 64;

/// Rows of memory that will soon be read. A micro-kernel asks for a cache line now and then, so
/// that they arrive while it multiplies.
struct Lookahead {
  const char* row = nullptr;
  int64_t pitch = 0, rowBytes = 0, rows = 0;
  int64_t at = 0;

  template <typename T>
  static Lookahead of(Rows<const T> from, int64_t rows, int64_t columns) {
    constexpr int64_t kSize = sizeof(T);
    return {reinterpret_cast<const char*>(from.start), from.pitch * kSize, columns * kSize, rows};
  }

  HWY_INLINE void step() {
    if (rows == 0) return;
    __builtin_prefetch(row + at, 0, 2);
    at += kCacheLineBytes;
    if (at < rowBytes) return;
    at = 0;
    row += pitch;
    --rows;
  }
};

/// c = start + a * b. With a pitch of 0, `start` is a bias.
struct Tile {
  Rows<const float> a, b, start;
  Rows<float> c;
  int64_t depth;
};

template <int64_t kRows, int64_t kVectors>
HWY_NOINLINE void multiplyTile(const Tile& tile, Lookahead& lookahead) {
  const Floats d;
  Vector sums[kRows][kVectors];
  const float* a[kRows];
#pragma GCC unroll 8
  for (int64_t row = 0; row < kRows; ++row) {
    a[row] = tile.a[row];
#pragma GCC unroll 4
    for (int64_t v = 0; v < kVectors; ++v) {
      sums[row][v] = hn::Zero(d);
      __builtin_prefetch(tile.c[row] + v * kLanes, 1, 3);
    }
  }
  const float* b = tile.b.start;
  const int64_t pitch = tile.b.pitch;
  Lookahead ahead = lookahead;
  const auto addStep = [&](int64_t k) __attribute__((always_inline)) HWY_ATTR {
    Vector line[kVectors];
#pragma GCC unroll 4
    for (int64_t v = 0; v < kVectors; ++v) line[v] = hn::LoadU(d, b + v * kLanes);
#pragma GCC unroll 8
    for (int64_t row = 0; row < kRows; ++row) {
      const Vector factor = hn::Set(d, a[row][k]);
#pragma GCC unroll 4
      for (int64_t v = 0; v < kVectors; ++v)
        sums[row][v] = hn::MulAdd(factor, line[v], sums[row][v]);
    }
    b += pitch;
  };
  const int64_t depth = tile.depth;
  for (int64_t k = 0; k + 1 < depth; k += 2) {
    ahead.step();
    addStep(k);
    addStep(k + 1);
  }
  if (depth % 2 != 0) addStep(depth - 1);
  lookahead = ahead;
  const Rows<const float> start = tile.start;
  const Rows<float> c = tile.c;
#pragma GCC unroll 8
  for (int64_t row = 0; row < kRows; ++row) {
#pragma GCC unroll 4
    for (int64_t v = 0; v < kVectors; ++v)
      hn::StoreU(hn::Add(sums[row][v], hn::LoadU(d, start[row] + v * kLanes)), d,
                 c[row] + v * kLanes);
  }
}

using TileFunction = void (*)(const Tile&, Lookahead&);

template <size_t... kIndices>
constexpr std::array<TileFunction, sizeof...(kIndices)> tileFunctions(
    std::index_sequence<kIndices...> /*all*/) {
  return {multiplyTile<kIndices / kTileVectors + 1, kIndices % kTileVectors + 1>...};
}

/// For up to kTileRows × kPanelWidth. B is read in whole vectors.
HWY_INLINE void multiplyTile(const Tile& tile, int64_t rows, int64_t columns,
                             Lookahead& lookahead) {
  static constexpr auto kFunctions =
      tileFunctions(std::make_index_sequence<kTileRows * kTileVectors>());
  const TileFunction multiply = kFunctions[(rows - 1) * kTileVectors + (columns - 1) / kLanes];
  if (HWY_LIKELY(columns % kLanes == 0)) return multiply(tile, lookahead);
  std::array<float, kTileRows * kPanelWidth> room{};
  const Rows<float> ragged{room.data(), kPanelWidth};
  for (int64_t row = 0; row < rows; ++row) std::copy_n(tile.start[row], columns, ragged[row]);
  multiply({tile.a, tile.b, ragged, ragged, tile.depth}, lookahead);
  for (int64_t row = 0; row < rows; ++row) std::copy_n(ragged[row], columns, tile.c[row]);
}

/// The same where the rows of `b` are B's columns, which needs no packing.
template <int64_t kRows, int64_t kColumns>
HWY_NOINLINE void multiplyLines(const Tile& tile) {
  const Floats d;
  Vector sums[kRows][kColumns];
#pragma GCC unroll 16
  for (int64_t i = 0; i < kRows * kColumns; ++i) sums[i / kColumns][i % kColumns] = hn::Zero(d);
  const int64_t whole = tile.depth / kLanes * kLanes;
  for (int64_t k = 0; k < whole; k += kLanes) {
#pragma GCC unroll 8
    for (int64_t column = 0; column < kColumns; ++column) {
      const Vector line = hn::LoadU(d, tile.b[column] + k);
#pragma GCC unroll 4
      for (int64_t row = 0; row < kRows; ++row)
        sums[row][column] = hn::MulAdd(hn::LoadU(d, tile.a[row] + k), line, sums[row][column]);
    }
  }
#pragma GCC unroll 16
  for (int64_t i = 0; i < kRows * kColumns; ++i) {
    const int64_t row = i / kColumns;
    const int64_t column = i % kColumns;
    float sum = hn::GetLane(hn::SumOfLanes(d, sums[row][column]));
    for (int64_t k = whole; k < tile.depth; ++k) sum += tile.a[row][k] * tile.b[column][k];
    tile.c[row][column] = tile.start[row][column] + sum;
  }
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
