// Mean on a GPU. A block works on a tile of rows at once, and its threads divide each row. Sums are
// floats in any order.

#include "kernels/common/cuda.h"

#include "kernels/mean/record.h"

namespace tilescope::mean {

struct Half {
  uint16_t bits;
};
struct BFloat {
  uint16_t bits;
};

TS_KERNEL_FN float widen(float value) { return value; }
TS_KERNEL_FN float widen(BFloat value) { return __uint_as_float(uint32_t{value.bits} << 16); }
TS_KERNEL_FN void narrow(float value, float& to) { to = value; }
TS_KERNEL_FN void narrow(float value, BFloat& to) {
  const uint32_t bits = __float_as_uint(value);
  to.bits = value != value ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// cuda_fp16.h would need the toolkit's headers on the user's machine.
TS_KERNEL_FN float widen(Half value) {
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(value.bits));
  return wide;
}
TS_KERNEL_FN void narrow(float value, Half& to) {
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(to.bits) : "f"(value));
}

template <typename T>
TS_KERNEL_FN void writeMean(const Record& record, float sum, T& to) {
  if (record.accumulateInFloat16 != 0) {
    Half rounded;
    narrow(sum, rounded);
    sum = widen(rounded);
  }
  narrow(sum * record.scale, to);
}

/// How many blocks have a part of each row.
TS_KERNEL_FN int64_t partsOf(const Record& record) {
  return lesser(record.tiles.coresPerRow, record.chunksPerRow());
}

/// Of the columns `begin + lane`, `begin + lane + lanes` and so on.
template <typename T>
TS_KERNEL_FN float sumOf(const Record& record, const T* row, int64_t begin, int64_t end, int lane,
                         int lanes) {
  using Wide = Vector<T>;
  float sum = 0;
  const auto add = [&](int64_t, T value) { sum += widen(value); };
  if (record.layout == kRows && record.columns % Wide::kLanes == 0) {
    forEachLoaded<4>(
        begin / Wide::kLanes + lane, end / Wide::kLanes, lanes,
        [&](int64_t i) { return reinterpret_cast<const Wide*>(row)[i]; },
        [&](int64_t, const Wide& values) {
          float part = 0;
#pragma unroll
          for (int k = 0; k < Wide::kLanes; ++k) part += widen(values.lanes[k]);
          sum += part;
        });
  } else if (const int64_t stride = record.reduced.strides[0]; record.reduced.rank == 1) {
    forEachLoaded<16>(
        begin + lane, end, lanes, [&](int64_t i) { return row[i * stride]; }, add);
  } else {
    forEachLoaded<4>(
        begin + lane, end, lanes, [&](int64_t i) { return row[record.reduced.offsetOf(i)]; }, add);
  }
  return sum;
}

/// Adds up `lanes` threads that lie `spacing` apart. The first of them gets the total.
TS_KERNEL_FN float sumOverLanes(float sum, int lane, int lanes, int spacing) {
  if (lanes * spacing <= kWarp) {
    for (int half = lanes / 2; half > 0; half /= 2) {
      sum += __shfl_xor_sync(~0U, sum, half * spacing);
    }
    return sum;
  }
  extern __shared__ float sums[];
  sums[threadIdx.x] = sum;
  for (int half = lanes / 2; half > 0; half /= 2) {
    __syncthreads();
    if (lane < half) sums[threadIdx.x] = sum += sums[threadIdx.x + half * spacing];
  }
  __syncthreads();
  return sum;
}

template <typename T>
TS_KERNEL_FN void average(const Record& record, const T* x, T* y) {
  const RowTiles tiles = record.tiles;
  const int64_t part = tiles.part(blockIdx.x);
  const int64_t parts = partsOf(record);
  if (part >= parts) return;
  const int64_t begin = record.chunksPerRow() * part / parts * record.colsPerTile;
  const int64_t end =
      lesser(record.chunksPerRow() * (part + 1) / parts * record.colsPerTile, record.columns);

  int rowsAtOnce = 1;
  while (rowsAtOnce < tiles.rowsPerTile && rowsAtOnce < blockDim.x) rowsAtOnce *= 2;
  const int lanes = blockDim.x / rowsAtOnce;
  // Neighbouring threads read neighbouring addresses.
  const bool isAcross = record.layout == kColumns;
  const int lane = isAcross ? threadIdx.x / rowsAtOnce : threadIdx.x % lanes;
  const int rowInTile = isAcross ? threadIdx.x % rowsAtOnce : threadIdx.x / lanes;

  const int64_t lastRow = tiles.end(blockIdx.x);
  for (int64_t first = tiles.begin(blockIdx.x); first < lastRow; first += rowsAtOnce) {
    const int64_t row = first + rowInTile;
    float sum = 0;
    if (row < lastRow) sum = sumOf(record, x + record.kept.offsetOf(row), begin, end, lane, lanes);
    sum = sumOverLanes(sum, lane, lanes, isAcross ? rowsAtOnce : 1);
    if (row >= lastRow || lane != 0) continue;
    if (tiles.coresPerRow == 1) {
      writeMean(record, sum, y[row]);
    } else {
      static_cast<float*>(tensorsAfter(&record + 1)[2])[row * parts + part] = sum;
    }
  }
}

/// A warp adds up the parts of each row.
template <typename T>
TS_KERNEL_FN void finish(const Record& record, T* y) {
  const auto* partSums = static_cast<const float*>(tensorsAfter(&record + 1)[2]);
  const int64_t parts = partsOf(record);
  const int lane = threadIdx.x % kWarp;
  const CoreShare& share = record.tiles.share;
  for (int64_t row = share.begin(blockIdx.x) + threadIdx.x / kWarp; row < share.end(blockIdx.x);
       row += blockDim.x / kWarp) {
    float sum = 0;
    for (int64_t part = lane; part < parts; part += kWarp) sum += partSums[row * parts + part];
    sum = sumOverLanes(sum, lane, kWarp, 1);
    if (lane == 0) writeMean(record, sum, y[row]);
  }
}

extern "C" __global__ void __launch_bounds__(kMostThreads)
    mean_block(const void* x, void* y, const Record* __restrict__ record) {
  if (record->sourceType == kFloat16) {
    average(*record, static_cast<const Half*>(x), static_cast<Half*>(y));
  } else if (record->sourceType == kBFloat16) {
    average(*record, static_cast<const BFloat*>(x), static_cast<BFloat*>(y));
  } else {
    average(*record, static_cast<const float*>(x), static_cast<float*>(y));
  }
}

extern "C" __global__ void __launch_bounds__(kMostThreads)
    mean_of_chunks(const void*, void* y, const Record* __restrict__ record) {
  if (record->sourceType == kFloat16) {
    finish(*record, static_cast<Half*>(y));
  } else if (record->sourceType == kBFloat16) {
    finish(*record, static_cast<BFloat*>(y));
  } else {
    finish(*record, static_cast<float*>(y));
  }
}

}  // namespace tilescope::mean
