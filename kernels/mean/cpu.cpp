// Sums each row as one tree of adjacent pairs, as the NPU does, so results agree bit for bit.

#include <algorithm>

#include "base/backend_abi.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/mean/cpu.cpp"
#include <hwy/foreach_target.h>

#include "kernels/mean/trees-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

template <SourceType kType, bool kHalfSums>
class Averager {
 public:
  Averager(const TsBlock& block, const mean::Record& record)
      : block_(block),
        record_(record),
        allRows_(record.tiles.share.items()),
        input_(static_cast<const Element<kType>*>(block.tensors[0])),
        inputEnd_(input_ + allRows_ * record.columns),
        output_(static_cast<Element<kType>*>(block.tensors[1])),
        // With fewer columns side by side, most lanes would idle.
        addsLines_(record.layout == mean::kColumns && record.kept.lastExtent() >= 4) {
    const int64_t levels = std::bit_width(static_cast<uint64_t>(record.columns)) + 1;
    line_ = static_cast<float*>(block.scratch);
    levels_ = line_ + record.hostLineLength();
    gathered_ = reinterpret_cast<Element<kType>*>(levels_ + levels * record.hostLineLength());
  }

  void averageRows() const {
    const RowTiles& tiles = record_.tiles;
    const CoreShare chunks = CoreShare::of(record_.chunksPerRow(), tiles.coresPerRow);
    const int64_t part = tiles.part(block_.index);
    const int64_t end = tiles.end(block_.index);
    for (int64_t row = tiles.begin(block_.index), rows = 0; row < end; row += rows) {
      rows = std::min(tiles.rowsPerTile, end - row);
      if (addsLines_) rows = std::min(rows, record_.kept.restOfRun(row));
      if (tiles.coresPerRow == 1) {
        storeScaled<kType>(sum(row, rows, 0, record_.columns), rows, record_.scale, output_ + row);
        continue;
      }
      for (int64_t chunk = chunks.begin(part); chunk < chunks.end(part); ++chunk) {
        const int64_t first = chunk * record_.colsPerTile;
        const int64_t last = std::min(first + record_.colsPerTile, record_.columns);
        std::copy_n(sum(row, rows, first, last), rows, chunkSums() + chunk * allRows_ + row);
      }
    }
  }

  void averageChunks() const {
    const RowTiles& tiles = record_.tiles;
    const int64_t end = tiles.share.end(block_.index);
    const float* sumsEnd = chunkSums() + record_.chunksPerRow() * allRows_;
    for (int64_t row = tiles.share.begin(block_.index); row < end; row += tiles.rowsPerTile) {
      const int64_t rows = std::min(tiles.rowsPerTile, end - row);
      LineTree<kHalfSums> tree(levels_, record_.hostLineLength(), rows);
      for (const float* sums = chunkSums() + row; sums < sumsEnd; sums += allRows_) {
        tree.template push<kFloat32, 1>({sums}, sumsEnd);
      }
      storeScaled<kType>(tree.finish(), rows, record_.scale, output_ + row);
    }
  }

 private:
  static constexpr size_t kLinesAtOnce = 8;

  float* chunkSums() const { return static_cast<float*>(block_.tensors[2]); }

  /// For each of `rows` rows, the sum of the columns from `first` up to `last`.
  const float* sum(int64_t row, int64_t rows, int64_t first, int64_t last) const {
    LineTree<kHalfSums> tree(levels_, record_.hostLineLength(), rows);
    if (addsLines_) {
      const Element<kType>* origin = input_ + record_.kept.offsetOf(row);
      std::array<const Element<kType>*, kLinesAtOnce> lines{};
      while (last - first >= std::ssize(lines)) {
        for (auto& line : lines) line = origin + record_.reduced.offsetOf(first++);
        tree.template push<kType>(lines, inputEnd_);
      }
      while (first < last) {
        tree.template push<kType, 1>({origin + record_.reduced.offsetOf(first++)}, inputEnd_);
      }
      return tree.finish();
    }
    for (int64_t column = first; column < last; column += record_.colsPerTile) {
      sumChunk(row, rows, column, std::min(record_.colsPerTile, last - column));
      if (last - first <= record_.colsPerTile) return line_;
      tree.template push<kFloat32, 1>({line_}, levels_);
    }
    return tree.finish();
  }

  void sumChunk(int64_t row, int64_t rows, int64_t column, int64_t width) const {
    if (record_.layout == mean::kRows) {
      return sumRows(input_ + row * record_.columns + column, width, rows, inputEnd_, line_);
    }
    const Axes& reduced = record_.reduced;
    for (int64_t i = 0; i < rows; ++i) {
      const Element<kType>* origin = input_ + record_.kept.offsetOf(row + i);
      for (int64_t done = 0, run = 0; done < width; done += run) {
        run = std::min(width - done, reduced.restOfRun(column + done));
        const Element<kType>* from = origin + reduced.offsetOf(column + done);
        if (reduced.lastStride() == 1) {
          std::copy_n(from, run, gathered_ + done);
        } else {
          for (int64_t k = 0; k < run; ++k) gathered_[done + k] = from[k * reduced.lastStride()];
        }
      }
      sumRows(gathered_, width, 1, gathered_ + width, line_ + i);
    }
  }

  HWY_NOINLINE void sumRows(const Element<kType>* values, int64_t width, int64_t rows,
                            const Element<kType>* end, float* sums) const {
    RowTree<kType, kHalfSums>::sumRows(values, width, rows, record_.columns, end, sums);
  }

  const TsBlock& block_;
  const mean::Record& record_;
  int64_t allRows_;
  const Element<kType>* input_;
  const Element<kType>* inputEnd_;
  Element<kType>* output_;
  bool addsLines_;
  // In the block's scratch memory.
  float* line_;
  float* levels_;
  Element<kType>* gathered_;
};

template <typename Use>
void withAverager(const TsBlock& block, const Use& use) {
  const auto& record = *static_cast<const mean::Record*>(block.tiling);
  if (record.accumulateInFloat16 != 0) return use(Averager<kFloat16, true>(block, record));
  switch (record.sourceType) {
    case kFloat32: return use(Averager<kFloat32, false>(block, record));
    case kFloat16: return use(Averager<kFloat16, false>(block, record));
    default: return use(Averager<kBFloat16, false>(block, record));
  }
}

void averageRows(const TsBlock* block) {
  withAverager(*block, [](const auto& averager) HWY_ATTR { averager.averageRows(); });
}

void averageChunks(const TsBlock* block) {
  withAverager(*block, [](const auto& averager) HWY_ATTR { averager.averageChunks(); });
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
HWY_EXPORT(averageRows);
HWY_EXPORT(averageChunks);
extern "C" TS_EXPORT void mean_block(const TsBlock* block) {
  HWY_DYNAMIC_DISPATCH(averageRows)(block);
}
extern "C" TS_EXPORT void mean_of_chunks(const TsBlock* block) {
  HWY_DYNAMIC_DISPATCH(averageChunks)(block);
}
}  // namespace tilescope
#endif
