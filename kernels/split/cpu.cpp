#include "base/backend_abi.h"
#include "kernels/split/record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/split/cpu.cpp"
#include <hwy/foreach_target.h>

#include "kernels/common/copy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

void runSplit(const TsBlock* block) {
  const auto* record = static_cast<const split::Record*>(block->tiling);
  const auto* columns = reinterpret_cast<const split::Column*>(record + 1);
  const auto* input = static_cast<const uint8_t*>(block->tensors[0]);
  // The cache stands in for UB: a group's part of a row is read once, for all its members.
  record->tiles.forEach(block->index, [&](int64_t firstRow, int64_t rows) HWY_ATTR {
    for (int64_t start = 0; start < record->outputs; start = columns[start].groupEnd) {
      const int64_t end = columns[start].groupEnd;
      for (int64_t row = firstRow; row < firstRow + rows; ++row) {
        for (int64_t i = start; i < end; ++i) {
          const split::Column& column = columns[i];
          copyBytes(static_cast<uint8_t*>(block->tensors[1 + i]) + row * column.widthBytes,
                    input + row * record->rowBytes + column.offsetBytes, column.widthBytes);
        }
      }
    }
  });
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
HWY_EXPORT(runSplit);
extern "C" TS_EXPORT void split_block(const TsBlock* block) {
  HWY_DYNAMIC_DISPATCH(runSplit)(block);
}
}  // namespace tilescope
#endif
