// Broadcast on an NPU. It moves bytes, so only the size of an element matters.

#include "kernels/common/ascend.h"
// After that, which says how a record's functions are compiled.
#include "kernels/broadcast/record.h"

namespace tilescope::broadcast {

class Repeater {
 public:
  TS_KERNEL_FN Repeater(TPipe& pipe, const Record& record, GM_ADDR x, GM_ADDR y)
      : pipe_(pipe),
        record_(record),
        size_(record.elementBytes),
        x_(globalAt<uint8_t>(x)),
        y_(globalAt<uint8_t>(y)) {
    if (spreads()) {
      pipe.InitBuffer(values_, record.tiles.buffers, record.inputTileBytes);
      pipe.InitBuffer(runs_, record.tiles.buffers, record.outputTileBytes);
    } else {
      pipe.InitBuffer(passing_, record.tiles.buffers, record.inputTileBytes);
    }
  }

  TS_KERNEL_FN void run() {
    const RowTiles& tiles = record_.tiles;
    const int64_t end = tiles.end(GetBlockIdx());
    for (int64_t row = tiles.begin(GetBlockIdx()); row < end; row += tiles.rowsPerTile) {
      write(row * record_.rowElements, lesser(row + tiles.rowsPerTile, end) * record_.rowElements);
    }
  }

 private:
  TS_KERNEL_FN bool spreads() const { return record_.axes.lastStride() == 0; }

  TS_KERNEL_FN void write(int64_t begin, int64_t end) {
    const Axes& axes = record_.axes;
    while (begin < end) {
      const int64_t whole = record_.wholeRuns(begin, end);
      const int64_t length =
          whole > 0 ? axes.lastExtent() : lesser(axes.restOfRun(begin), end - begin);
      const int64_t from = axes.offsetOf(begin) * size_;
      const int64_t runs = greater(whole, 1);
      begin += length * (spreads() ? spread(from, begin * size_, runs, length * size_)
                                   : repeat(from, begin * size_, runs, length * size_));
    }
  }

  // The next two functions write up to `runs` runs of `bytes`, and return how many. Offsets are in
  // bytes.

  TS_KERNEL_FN int64_t repeat(int64_t from, int64_t to, int64_t runs, int64_t bytes) {
    for (int64_t at = 0; at < bytes; at += record_.inputTileBytes) {
      const Strip piece = Strip::single(lesser(record_.inputTileBytes, bytes - at));
      LocalTensor<uint8_t> tile = passing_.AllocTensor<uint8_t>();
      copyIn(tile, x_[from + at], piece);
      tile = handOver(passing_, tile);
      for (int64_t run = 0; run < runs; ++run) copyOut(y_[to + run * bytes + at], tile, piece);
      passing_.FreeTensor(tile);
    }
    return runs;
  }

  TS_KERNEL_FN int64_t spread(int64_t from, int64_t to, int64_t runs, int64_t bytes) {
    const int64_t filled = lesser(bytes, record_.outputTileBytes);
    const int64_t pitch = inBlocks(filled);
    runs = lesser(runs, lesser(record_.inputTileBytes / size_, record_.outputTileBytes / pitch));
    LocalTensor<uint8_t> values = values_.AllocTensor<uint8_t>();
    copyIn(values, x_[from], Strip::single(runs * size_));
    values = handOver(values_, values);
    order<HardEvent::MTE2_S>(pipe_);

    LocalTensor<uint8_t> tile = runs_.AllocTensor<uint8_t>();
    if (size_ == 8) order<HardEvent::MTE3_S>(pipe_);
    for (int64_t run = 0; run < runs; ++run) fill(tile[run * pitch], pitch, values, run);
    if (size_ == 8) order<HardEvent::S_MTE3>(pipe_);
    order<HardEvent::S_MTE2>(pipe_);
    values_.FreeTensor(values);

    tile = handOver(runs_, tile);
    for (int64_t at = 0; at < bytes; at += filled)
      copyOut(y_[to + at], tile, {runs, lesser(filled, bytes - at), bytes, pitch});
    runs_.FreeTensor(tile);
    return runs;
  }

  /// Duplicate takes elements of 2 and 4 bytes only.
  TS_KERNEL_FN void fill(const LocalTensor<uint8_t>& run, int64_t bytes,
                         const LocalTensor<uint8_t>& values, int64_t index) {
    if (size_ == 8) {
      const int64_t value = values.ReinterpretCast<int64_t>().GetValue(index);
      const LocalTensor<int64_t> words = run.ReinterpretCast<int64_t>();
      for (int64_t i = 0; i < bytes / 8; ++i) words.SetValue(i, value);
    } else if (size_ == 4) {
      const uint32_t value = values.ReinterpretCast<uint32_t>().GetValue(index);
      order<HardEvent::S_V>(pipe_);
      Duplicate(run.ReinterpretCast<uint32_t>(), value, bytes / 4);
    } else {
      const uint16_t value = size_ == 2 ? values.ReinterpretCast<uint16_t>().GetValue(index)
                                        : static_cast<uint16_t>(values.GetValue(index) * 0x0101);
      order<HardEvent::S_V>(pipe_);
      Duplicate(run.ReinterpretCast<uint16_t>(), value, bytes / 2);
    }
  }

  TPipe& pipe_;
  const Record& record_;
  int64_t size_;
  GlobalTensor<uint8_t> x_, y_;
  TQueBind<TPosition::VECIN, TPosition::VECOUT, 1> passing_;
  TQue<TPosition::VECIN, 1> values_;
  TQue<TPosition::VECOUT, 1> runs_;
};

}  // namespace tilescope::broadcast

TS_VECTOR_ENTRY void broadcast_block(GM_ADDR x, GM_ADDR y, GM_ADDR tiling) {
  TS_DECLARE_VECTOR_TASK();
  AscendC::TPipe pipe;
  tilescope::broadcast::Record record;
  tilescope::readRecord(tiling, record);
  tilescope::broadcast::Repeater(pipe, record, x, y).run();
}
