// Mean on an NPU. A chunk is summed by ReduceSum, in the hardware's own order, and chunks are added
// in float.

#include "kernels/common/ascend.h"
#include "kernels/mean/record.h"

namespace tilescope::mean {

template <typename T, bool kHalfSums>
class Averager {
 public:
  TS_KERNEL_FN Averager(TPipe& pipe, const Record& record, float scale, GM_ADDR x, GM_ADDR y)
      : pipe_(pipe), record_(record), scale_(scale), x_(globalAt<T>(x)), y_(globalAt<T>(y)) {
    const int64_t rows = record.tiles.rowsPerTile;
    const Workspace needed = workspaceOf(rows, record.colsPerTile, kSize);
    tileBytes_ = rows * inBlocks(record.colsPerTile * kSize);
    pipe.InitBuffer(input_, record.tiles.buffers, tileBytes_);
    pipe.InitBuffer(output_, record.tiles.buffers, inBlocks(rows * kSize));
    pipe.InitBuffer(rest_, 3 * needed.sumBytes + needed.workBytes + needed.castBytes);
    const int64_t line = needed.sumBytes / 4;
    totals_ = rest_.template Get<float>();
    parts_ = totals_[line];
    halves_ = totals_[2 * line].template ReinterpretCast<half>();
    work_ = totals_[3 * line];
    widened_ = work_[needed.workBytes / 4];
  }

  TS_KERNEL_FN void run() {
    const int64_t end = record_.tiles.end(GetBlockIdx());
    for (int64_t row = record_.tiles.begin(GetBlockIdx()), rows = 0; row < end; row += rows) {
      rows = lesser(record_.tiles.rowsPerTile, end - row);
      if (record_.layout == kColumns) rows = lesser(rows, record_.kept.restOfRun(row));
      Duplicate(totals_, 0.0F, rows);
      PipeBarrier<PIPE_V>();
      for (int64_t column = 0; column < record_.columns;) {
        column +=
            record_.layout == kColumns ? addLines(row, rows, column) : addChunk(row, rows, column);
      }
      writeMeans(row, rows);
    }
  }

 private:
  static constexpr int64_t kSize = sizeof(T);

  // The next two functions add as many columns as one tile holds, and return how many.

  TS_KERNEL_FN int64_t addChunk(int64_t row, int64_t rows, int64_t column) {
    const Axes& kept = record_.kept;
    const int64_t width = lesser(record_.colsPerTile, record_.reduced.restOfRun(column));
    const int64_t pitch = inBlocks(width * kSize) / kSize;
    LocalTensor<T> tile = input_.template AllocTensor<T>();
    for (int64_t done = 0, run = 0; done < rows; done += run) {
      run = lesser(rows - done, kept.restOfRun(row + done));
      copyIn(tile[done * pitch], x_[kept.offsetOf(row + done) + record_.reduced.offsetOf(column)],
             {run, width * kSize, kept.lastStride() * kSize, pitch * kSize});
    }
    tile = handOver(input_, tile);
    if constexpr (kHalfSums) {
      sumRows(halves_, tile, rows, width);
    } else {
      sumRows(parts_, tile, rows, width);
    }
    input_.FreeTensor(tile);
    if constexpr (kHalfSums) asFloats(halves_, parts_, rows);
    addToTotals(parts_, rows);
    return width;
  }

  /// Where a sum needs a block of its own, it takes the first block of its row, which is spent.
  template <typename Sum>
  TS_KERNEL_FN void sumRows(const LocalTensor<Sum>& sums, const LocalTensor<T>& tile, int64_t rows,
                            int64_t width) {
    const int64_t pitch = inBlocks(width * kSize) / kSize;
    const int64_t sumPitch = inBlocks(width * kSize) / static_cast<int64_t>(sizeof(Sum));
    if constexpr (sizeof(Sum) == kSize) {
      if (width * kSize <= 256 && record_.alignsSums == 0)
        return sumShortRows(sums, tile, rows, width, pitch);
    }
    const LocalTensor<Sum> blocks = tile.template ReinterpretCast<Sum>();
    for (int64_t i = 0; i < rows; ++i) {
      const LocalTensor<Sum> sum = record_.alignsSums != 0 ? blocks[i * sumPitch] : sums[i];
      if constexpr (kHalfSums) {
        ReduceSum(sum, tile[i * pitch], work_.template ReinterpretCast<half>(), width);
      } else {
        ReduceSum(sum, asFloats(tile[i * pitch], widened_, width), work_, width);
      }
      PipeBarrier<PIPE_V>();
    }
    if (record_.alignsSums == 0) return;
    order<HardEvent::V_S>(pipe_);
    for (int64_t i = 0; i < rows; ++i) sums.SetValue(i, blocks.GetValue(i * sumPitch));
    order<HardEvent::S_V>(pipe_);
    order<HardEvent::S_MTE2>(pipe_);
  }

  /// A row that fits in one repeat needs no call of its own.
  TS_KERNEL_FN void sumShortRows(const LocalTensor<T>& sums, const LocalTensor<T>& tile,
                                 int64_t rows, int64_t width, int64_t pitch) {
    // At most 255, and whole blocks of sums.
    constexpr int64_t kRowsAtOnce = 240;
    for (int64_t i = 0; i < rows; i += kRowsAtOnce)
      WholeReduceSum(sums[i], tile[i * pitch], static_cast<int32_t>(width),
                     lesser(kRowsAtOnce, rows - i), 1, 1, pitch * kSize / 32);
    PipeBarrier<PIPE_V>();
  }

  /// Here each column lies in memory as one line across the rows.
  TS_KERNEL_FN int64_t addLines(int64_t row, int64_t rows, int64_t column) {
    const Axes& reduced = record_.reduced;
    const int64_t pitch = inBlocks(rows * kSize) / kSize;
    const int64_t lines = lesser(tileBytes_ / kSize / pitch, reduced.restOfRun(column));
    LocalTensor<T> tile = input_.template AllocTensor<T>();
    copyIn(tile, x_[record_.kept.offsetOf(row) + reduced.offsetOf(column)],
           {lines, rows * kSize, reduced.lastStride() * kSize, pitch * kSize});
    tile = handOver(input_, tile);
    int64_t left = lines;
    // Adding one half of the tile to the other takes few calls, and long ones.
    if constexpr (kSize == 4) {
      for (int64_t half = left / 2; half > 0; left -= half, half = left / 2) {
        Add(tile, tile, tile[(left - half) * pitch], half * pitch);
        PipeBarrier<PIPE_V>();
      }
    }
    for (int64_t i = 0; i < left; ++i) addToTotals(asFloats(tile[i * pitch], parts_, rows), rows);
    input_.FreeTensor(tile);
    return lines;
  }

  /// The values themselves, or widened into `room`.
  TS_KERNEL_FN LocalTensor<float> asFloats(const LocalTensor<T>& values,
                                           const LocalTensor<float>& room, int64_t count) {
    if constexpr (kSize == 4) {
      return values;
    } else {
      Cast(room, values, RoundMode::CAST_NONE, count);
      PipeBarrier<PIPE_V>();
      return room;
    }
  }

  TS_KERNEL_FN void addToTotals(const LocalTensor<float>& sums, int64_t rows) {
    Add(totals_, totals_, sums, rows);
    PipeBarrier<PIPE_V>();
  }

  TS_KERNEL_FN void writeMeans(int64_t row, int64_t rows) {
    LocalTensor<T> means = output_.template AllocTensor<T>();
    if constexpr (kSize == 4) {
      Muls(means, totals_, scale_, rows);
    } else if constexpr (kHalfSums) {
      Cast(halves_, totals_, RoundMode::CAST_RINT, rows);
      PipeBarrier<PIPE_V>();
      Muls(means, halves_, static_cast<half>(scale_), rows);
    } else {
      Muls(totals_, totals_, scale_, rows);
      PipeBarrier<PIPE_V>();
      Cast(means, totals_, RoundMode::CAST_RINT, rows);
    }
    PipeBarrier<PIPE_V>();
    means = handOver(output_, means);
    copyOut(y_[row], means, Strip::single(rows * kSize));
    output_.FreeTensor(means);
  }

  TPipe& pipe_;
  const Record& record_;
  float scale_;
  GlobalTensor<T> x_, y_;
  int64_t tileBytes_;
  TQue<TPosition::VECIN, 1> input_;
  TQue<TPosition::VECOUT, 1> output_;
  TBuf<TPosition::VECCALC> rest_;
  LocalTensor<float> totals_, parts_, work_, widened_;
  LocalTensor<half> halves_;
};

}  // namespace tilescope::mean

TS_VECTOR_ENTRY void mean_block(GM_ADDR x, GM_ADDR y, GM_ADDR tiling) {
  TS_DECLARE_VECTOR_TASK();
  using namespace tilescope::mean;
  AscendC::TPipe pipe;
  Record record;
  tilescope::readRecord(tiling, record);
  const float scale = reinterpret_cast<__gm__ Record*>(tiling)->scale;
  if (record.accumulateInFloat16 != 0) {
    Averager<half, true>(pipe, record, scale, x, y).run();
  } else if (record.sourceType == tilescope::kFloat16) {
    Averager<half, false>(pipe, record, scale, x, y).run();
  } else if (record.sourceType == tilescope::kBFloat16) {
    Averager<bfloat16_t, false>(pipe, record, scale, x, y).run();
  } else {
    Averager<float, false>(pipe, record, scale, x, y).run();
  }
}
