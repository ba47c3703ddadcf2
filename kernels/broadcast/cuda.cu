// Broadcast on a GPU. Each thread writes whole vectors of the output, and looks up their sources.

#include "kernels/common/cuda.h"

#include "kernels/broadcast/record.h"

namespace tilescope::broadcast {

/// Axes::offsetOf. A GPU divides 32 bits several times faster than 64.
template <typename Index>
TS_KERNEL_FN Index sourceOf(const Axes& axes, Index index) {
  Index offset = 0;
  // Unrolled at each of its many uses, this takes the compiler most of a minute.
#pragma unroll 1
  for (int axis = static_cast<int>(axes.rank) - 1; axis > 0; --axis) {
    const auto extent = static_cast<Index>(axes.extents[axis]);
    const Index outer = index / extent;
    offset += (index - outer * extent) * static_cast<Index>(axes.strides[axis]);
    index = outer;
  }
  return offset + index * static_cast<Index>(axes.strides[0]);
}

template <typename T, typename Index>
TS_KERNEL_FN void writeTile(const Axes& axes, const T* __restrict__ x, T* __restrict__ y,
                            int64_t begin, int64_t end) {
  using Wide = Vector<T>;
  const int64_t first = lesser((begin + Wide::kLanes - 1) / Wide::kLanes * Wide::kLanes, end);
  const int64_t last = greater(end / Wide::kLanes * Wide::kLanes, first);
  if (const int64_t i = begin + threadIdx.x; i < first) y[i] = x[sourceOf<Index>(axes, i)];
  if (const int64_t i = last + threadIdx.x; i < end) y[i] = x[sourceOf<Index>(axes, i)];

  const auto fill = [&](auto load) {
    forEachLoaded<4>(
        first + threadIdx.x * Wide::kLanes, last, blockDim.x * Wide::kLanes, load,
        [&](int64_t i, const Wide& values) { *reinterpret_cast<Wide*>(y + i) = values; });
  };
  if (axes.lastExtent() % Wide::kLanes != 0) {
    for (int64_t i = first + threadIdx.x * Wide::kLanes; i < last; i += blockDim.x * Wide::kLanes) {
      Wide values;
#pragma unroll
      for (int k = 0; k < Wide::kLanes; ++k) values.lanes[k] = x[sourceOf<Index>(axes, i + k)];
      *reinterpret_cast<Wide*>(y + i) = values;
    }
  } else if (axes.lastStride() != 0) {
    fill([&](int64_t i) { return *reinterpret_cast<const Wide*>(x + sourceOf<Index>(axes, i)); });
  } else {
    fill([&](int64_t i) {
      const T value = x[sourceOf<Index>(axes, i)];
      Wide values;
#pragma unroll
      for (int k = 0; k < Wide::kLanes; ++k) values.lanes[k] = value;
      return values;
    });
  }
}

template <typename T>
TS_KERNEL_FN void writeTiles(const Record& record, const void* x, void* y) {
  const RowTiles tiles = record.tiles;
  const bool isSmall = tiles.share.items() * record.rowElements <= 0xffffffff;
  const int64_t lastRow = tiles.end(blockIdx.x);
  for (int64_t row = tiles.begin(blockIdx.x); row < lastRow; row += tiles.rowsPerTile) {
    const int64_t begin = row * record.rowElements;
    const int64_t end = lesser(row + tiles.rowsPerTile, lastRow) * record.rowElements;
    if (isSmall) {
      writeTile<T, uint32_t>(record.axes, static_cast<const T*>(x), static_cast<T*>(y), begin, end);
    } else {
      writeTile<T, uint64_t>(record.axes, static_cast<const T*>(x), static_cast<T*>(y), begin, end);
    }
  }
}

extern "C" __global__ void __launch_bounds__(kMostThreads)
    broadcast_block(const void* x, void* y, const Record* __restrict__ record) {
  switch (record->elementBytes) {
    case 1: return writeTiles<uint8_t>(*record, x, y);
    case 2: return writeTiles<uint16_t>(*record, x, y);
    case 4: return writeTiles<uint32_t>(*record, x, y);
    default: return writeTiles<uint64_t>(*record, x, y);
  }
}

}  // namespace tilescope::broadcast
