#include "base/backend_abi.h"
#include "kernels/broadcast/record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/broadcast/cpu.cpp"
#include <hwy/foreach_target.h>

#include "kernels/common/copy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

/// Writes the output elements from `begin` to `end`, one run of the last axis at a time.
template <typename T>
void writeRange(const broadcast::Record& record, const T* input, T* output, int64_t begin,
                int64_t end) {
  const int64_t last = record.rank - 1;
  std::array<int64_t, broadcast::kMaxRank> index{};
  for (int64_t axis = last, rest = begin; axis >= 0; --axis) {
    index[axis] = rest % record.extents[axis];
    rest /= record.extents[axis];
    if (axis != last) input += index[axis] * record.inputStrides[axis];
  }
  for (int64_t at = begin, column = index[last]; at < end; column = 0) {
    const int64_t count = std::min(record.extents[last] - column, end - at);
    if (record.inputStrides[last] == 0) {
      fill(output + at, *input, count);
    } else {
      copyBytes(reinterpret_cast<uint8_t*>(output + at),
                reinterpret_cast<const uint8_t*>(input + column), count * sizeof(T));
    }
    at += count;
    for (int64_t axis = last - 1; axis >= 0; --axis) {
      input += record.inputStrides[axis];
      if (++index[axis] < record.extents[axis]) break;
      input -= record.inputStrides[axis] * record.extents[axis];
      index[axis] = 0;
    }
  }
}

template <typename T>
void writeTiles(const TsBlock& block, const broadcast::Record& record) {
  record.tiles.forEach(block.index, [&](int64_t firstRow, int64_t rows) HWY_ATTR {
    writeRange(record, static_cast<const T*>(block.tensors[0]), static_cast<T*>(block.tensors[1]),
               firstRow * record.rowElements, (firstRow + rows) * record.rowElements);
  });
}

void runBroadcast(const TsBlock* block) {
  const auto& record = *static_cast<const broadcast::Record*>(block->tiling);
  switch (record.elementBytes) {
    case 1: return writeTiles<uint8_t>(*block, record);
    case 2: return writeTiles<uint16_t>(*block, record);
    case 4: return writeTiles<uint32_t>(*block, record);
    default: return writeTiles<uint64_t>(*block, record);
  }
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
HWY_EXPORT(runBroadcast);
extern "C" TS_EXPORT void broadcast_block(const TsBlock* block) {
  HWY_DYNAMIC_DISPATCH(runBroadcast)(block);
}
}  // namespace tilescope
#endif
