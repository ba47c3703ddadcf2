// Split on an NPU: strided copies of bytes through one bound queue.

#include "kernels/common/ascend.h"
#include "kernels/split/record.h"

namespace tilescope::split {

class Splitter {
 public:
  TS_KERNEL_FN Splitter(TPipe& pipe, const Record& record, GM_ADDR x, GM_ADDR tiling)
      : record_(record),
        x_(globalAt<uint8_t>(x)),
        offsets_(reinterpret_cast<__gm__ int64_t*>(tiling + sizeof(Record))),
        groupEnds_(offsets_ + record.outputs + 1),
        addresses_(groupEnds_ + record.outputs) {
    pipe.InitBuffer(queue_, record.tiles.buffers, record.tileBytes);
  }

  TS_KERNEL_FN void run() {
    const RowTiles& tiles = record_.tiles;
    const int64_t end = tiles.end(GetBlockIdx());
    for (int64_t row = tiles.begin(GetBlockIdx()); row < end; row += tiles.rowsPerTile) {
      for (int64_t first = 0; first < record_.outputs; first = groupEnds_[first]) {
        const int64_t rows = lesser(tiles.rowsPerTile, end - row);
        if (groupEnds_[first] == first + 1) {
          copyAlone(first, row, rows);
        } else {
          copyGroup(first, groupEnds_[first], row, rows);
        }
      }
    }
  }

 private:
  TS_KERNEL_FN int64_t widthOf(int64_t output) const {
    return offsets_[output + 1] - offsets_[output];
  }
  TS_KERNEL_FN GlobalTensor<uint8_t> sourceOf(int64_t output, int64_t row) const {
    return x_[row * record_.rowBytes + offsets_[output]];
  }
  TS_KERNEL_FN GlobalTensor<uint8_t> targetOf(int64_t output, int64_t row) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    GM_ADDR target = reinterpret_cast<GM_ADDR>(addresses_[1 + output]);
    return globalAt<uint8_t>(target)[row * widthOf(output)];
  }

  /// In UB each member starts on a block. If all do so in the input too, one transfer loads them.
  TS_KERNEL_FN void copyGroup(int64_t first, int64_t end, int64_t row, int64_t rows) {
    int64_t pitch = 0;
    for (int64_t i = first; i < end; ++i) pitch += inBlocks(widthOf(i));
    if (pitch == 0) return;
    LocalTensor<uint8_t> tile = queue_.AllocTensor<uint8_t>();
    if (pitch == offsets_[end] - offsets_[first]) {
      copyIn(tile, sourceOf(first, row), {rows, pitch, record_.rowBytes, pitch});
    } else {
      for (int64_t i = first, at = 0; i < end; at += inBlocks(widthOf(i++))) {
        if (widthOf(i) > 0)
          copyIn(tile[at], sourceOf(i, row), {rows, widthOf(i), record_.rowBytes, pitch});
      }
    }
    tile = handOver(queue_, tile);
    for (int64_t i = first, at = 0; i < end; at += inBlocks(widthOf(i++))) {
      if (widthOf(i) > 0)
        copyOut(targetOf(i, row), tile[at], {rows, widthOf(i), widthOf(i), pitch});
    }
    queue_.FreeTensor(tile);
  }

  /// It may be wider than UB.
  TS_KERNEL_FN void copyAlone(int64_t output, int64_t row, int64_t rows) {
    const int64_t width = widthOf(output);
    for (int64_t at = 0; at < width; at += record_.tileBytes) {
      const int64_t bytes = lesser(record_.tileBytes, width - at);
      const int64_t pitch = inBlocks(bytes);
      for (int64_t done = 0, count = 0; done < rows; done += count) {
        count = lesser(rows - done, record_.tileBytes / pitch);
        LocalTensor<uint8_t> tile = queue_.AllocTensor<uint8_t>();
        copyIn(tile, sourceOf(output, row + done)[at], {count, bytes, record_.rowBytes, pitch});
        tile = handOver(queue_, tile);
        copyOut(targetOf(output, row + done)[at], tile, {count, bytes, width, pitch});
        queue_.FreeTensor(tile);
      }
    }
  }

  const Record& record_;
  GlobalTensor<uint8_t> x_;
  __gm__ int64_t* offsets_;
  __gm__ int64_t* groupEnds_;
  __gm__ int64_t* addresses_;
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> queue_;
};

}  // namespace tilescope::split

TS_VECTOR_ENTRY void split_block(GM_ADDR x, GM_ADDR tiling) {
  TS_DECLARE_VECTOR_TASK();
  AscendC::TPipe pipe;
  tilescope::split::Record record;
  tilescope::readRecord(tiling, record);
  tilescope::split::Splitter(pipe, record, x, tiling).run();
}
