// A block of B is packed into panels that stay in L2, and strips of A, which stay in L1, pass over
// them. Meanwhile the next block is packed, a slice at a time, so that no core waits for memory.

#include "base/backend_abi.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/matmul/cpu.cpp"
#include <hwy/foreach_target.h>

#include "kernels/matmul/tiles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

using matmul::HostBlocks;
using matmul::Region;

/// Packs one block of B into panels. A slice of it lies in few rows of memory.
template <SourceType kType>
class Packer {
 public:
  Packer() = default;
  Packer(Matrix<kType> b, int64_t depth, int64_t columns, float* panels, float* spare)
      : b_(b),
        depth_(depth),
        columns_(columns),
        panels_(panels),
        spare_(spare),
        lines_(b.isTransposed ? columns : depth) {}

  bool isDone() const { return done_ == lines_; }

  Lookahead nextSlice() const {
    return Lookahead::of(b_.stored.from(done_, 0), std::min(sliceLines(), lines_ - done_),
                         b_.isTransposed ? depth_ : columns_);
  }

  void packSlice() {
    const int64_t lines = std::min(sliceLines(), lines_ - done_);
    if (b_.isTransposed) {
      b_.from(0, done_).copy(depth_, lines, panelAt(done_), spare_);
    } else {
      for (int64_t column = 0; column < columns_; column += kPanelWidth)
        b_.from(done_, column)
            .copy(lines, std::min(kPanelWidth, columns_ - column), panelAt(column).from(done_, 0),
                  spare_);
    }
    done_ += lines;
  }

  /// Packs what is left, and zeroes the rest of the last vector, where stale values could be slow.
  void finish() {
    while (!isDone()) packSlice();
    for (int64_t k = 0; k < depth_ && columns_ % kLanes != 0; ++k)
      std::fill_n(panelAt(columns_)[k], kLanes - columns_ % kLanes, 0.0F);
  }

  Rows<float> panelAt(int64_t column) const {
    return {panels_ + column / kPanelWidth * kPanelWidth * depth_ + column % kPanelWidth,
            kPanelWidth};
  }

 private:
  int64_t sliceLines() const { return b_.isTransposed ? kLanes : 8; }

  Matrix<kType> b_{};
  int64_t depth_ = 0, columns_ = 0;
  float* panels_ = nullptr;
  float* spare_ = nullptr;
  int64_t lines_ = 0, done_ = 0;
};

template <SourceType kType>
class Multiplier {
 public:
  Multiplier(const TsBlock& block, const matmul::Record& record)
      : block_(block), record_(record), cube_(record.cube), sizes_(record) {
    panels_ = static_cast<float*>(block.scratch);
    blockOfA_ = panels_ + 2 * sizes_.sizeOfB();
    sums_ = blockOfA_ + sizes_.sizeOfA();
    bias_ = sums_ + sizes_.sizeOfSums();
    spare_ = bias_ + sizes_.sizeOfBias();
  }

  void run() {
    Step step = firstStep(block_.index, 0);
    Packer<kType> packer = packerFor(step, 0);
    for (int64_t turn = 1; step.part < record_.parts(); ++turn) {
      const Step next = stepAfter(step);
      Packer<kType> nextPacker = packerFor(next, turn);
      packer.finish();
      if (step.k == 0) loadBias(step.region);
      multiply(step, packer, nextPacker);
      if (kType == kInt8 || step.k + step.depth == cube_.Ka) store(step);
      step = next;
      packer = nextPacker;
    }
  }

 private:
  using Output = std::conditional_t<kType == kInt8, int32_t, Element<kType>>;

  /// One block of B, and the rows of A that meet it.
  struct Step {
    int64_t part;
    Region region;
    int64_t k, depth;
  };

  Step firstStep(int64_t index, int64_t rowsDone) const {
    if (index >= record_.parts()) return {index};
    const Region part = record_.part(index);
    return {index,
            {part.batch, part.row + rowsDone, std::min(sizes_.partRows, part.rows - rowsDone),
             part.column, std::min(sizes_.columns, part.columns)},
            0,
            sumsLines() ? cube_.Ka : sizes_.depth};
  }

  Step stepAfter(Step step) const {
    const Region part = record_.part(step.part);
    Region& region = step.region;
    step.k += step.depth;
    if (step.k == cube_.Ka) {
      step.k = 0;
      region.column += region.columns;
      region.columns = std::min(sizes_.columns, part.column + part.columns - region.column);
    }
    step.depth = sumsLines() ? cube_.Ka : std::min(sizes_.depth, cube_.Ka - step.k);
    if (region.columns > 0) return step;
    const int64_t rowsDone = region.row + region.rows - part.row;
    return rowsDone < part.rows ? firstStep(step.part, rowsDone)
                                : firstStep(step.part + block_.count, 0);
  }

  bool hasFewRows() const { return kType == kFloat32 && sizes_.partRows <= HostBlocks::kFewRows; }
  /// Whether each element of C is one run over two rows of memory. Short runs would spend their
  /// time on adding up lanes.
  bool sumsLines() const {
    return hasFewRows() && record_.transposesB != 0 && record_.transposesA == 0 &&
           cube_.Ka >= 4 * kLanes * sizes_.partRows;
  }
  bool leavesInPlace(const Step& step) const {
    return sumsLines() ||
           (hasFewRows() && record_.transposesB == 0 && step.region.columns % kLanes == 0);
  }

  Matrix<kType> matrixOf(int64_t tensor, int64_t batch, int64_t rows, int64_t columns,
                         bool isTransposed) const {
    return {{static_cast<const Element<kType>*>(block_.tensors[tensor]) + batch * rows * columns,
             isTransposed ? rows : columns},
            isTransposed};
  }
  Matrix<kType> aOf(const Step& step) const {
    return matrixOf(0, step.region.batch, cube_.M, cube_.Ka, record_.transposesA != 0)
        .from(step.region.row, step.k);
  }
  Matrix<kType> bOf(const Step& step) const {
    return matrixOf(1, step.region.batch, cube_.Kb, cube_.N, record_.transposesB != 0)
        .from(step.k, step.region.column);
  }
  Rows<Output> cOf(const Region& region) const {
    return Rows<Output>{static_cast<Output*>(block_.tensors[3]), cube_.N}.from(
        region.batch * cube_.M + region.row, region.column);
  }
  Rows<float> sumsOf(const Region& region) const {
    if constexpr (kType == kFloat32) return cOf(region);
    return {sums_, HostBlocks::pitchFor(sizes_.columns)};
  }

  Packer<kType> packerFor(const Step& step, int64_t turn) const {
    if (step.part >= record_.parts() || leavesInPlace(step)) return {};
    return {bOf(step), step.depth, step.region.columns, panels_ + turn % 2 * sizes_.sizeOfB(),
            spare_};
  }

  /// That of int8 is added later, as an integer.
  void loadBias(const Region& region) {
    constexpr SourceType kBiasType = kType == kFloat16 ? kFloat16 : kFloat32;
    if (cube_.isBias == 0 || kType == kInt8) {
      std::fill_n(bias_, region.columns, 0.0F);
    } else {
      widen<kBiasType>(static_cast<const Element<kBiasType>*>(block_.tensors[2]) + region.column,
                       region.columns, bias_);
    }
  }

  void multiply(const Step& step, const Packer<kType>& packed, Packer<kType>& next) {
    const Region& region = step.region;
    const Rows<float> sums = sumsOf(region);
    Tile whole{.start = step.k == 0 || kType == kInt8 ? Rows<float>{bias_, 0} : sums,
               .c = sums,
               .depth = step.depth};
    if constexpr (kType == kFloat32) {
      whole.a = aOf(step).stored;
      whole.b = bOf(step).stored;
      if (sumsLines()) return multiplyByLines(whole, region);
    }
    const bool copiesA = kType != kFloat32 || record_.transposesA != 0;
    const int64_t atOnce = copiesA ? sizes_.rows : region.rows;
    for (int64_t row = 0; row < region.rows; row += atOnce) {
      const int64_t rows = std::min(atOnce, region.rows - row);
      const Rows<float> copy{blockOfA_, HostBlocks::pitchFor(sizes_.depth)};
      if (copiesA) aOf(step).from(row, 0).copy(rows, step.depth, copy, spare_);
      const Tile block{copiesA ? Rows<const float>(copy) : whole.a, whole.b,
                       whole.start.from(row, 0), sums.from(row, 0), step.depth};
      multiplyStrips(block, rows, region.columns, leavesInPlace(step) ? nullptr : &packed, next);
    }
  }

  /// With no `packed`, B is read where it lies.
  static void multiplyStrips(const Tile& block, int64_t rows, int64_t columns,
                             const Packer<kType>* packed, Packer<kType>& next) {
    Lookahead slice = next.nextSlice();
    for (int64_t row = 0, height = 0; row < rows; row += height) {
      // Two middling strips are faster than a whole one and a thin one.
      height = rows - row <= kTileRows ? rows - row : std::min(kTileRows, (rows - row + 1) / 2);
      Lookahead strip = Lookahead::of(block.a.from(row + height, 0),
                                      std::min(kTileRows, rows - row - height), block.depth);
      for (int64_t column = 0; column < columns; column += kPanelWidth) {
        const Tile tile{block.a.from(row, 0),
                        packed != nullptr ? Rows<const float>(packed->panelAt(column))
                                          : block.b.from(0, column),
                        block.start.from(row, column), block.c.from(row, column), block.depth};
        multiplyTile(tile, height, std::min(kPanelWidth, columns - column),
                     strip.rows > 0 ? strip : slice);
        if (slice.rows > 0 || next.isDone()) continue;
        next.packSlice();
        slice = next.nextSlice();
      }
    }
  }

  static void multiplyByLines(const Tile& whole, const Region& region) {
    constexpr int64_t kColumns = 4;
    constexpr int64_t kRows = kTileVectors;
    for (int64_t column = 0, width = 0; column < region.columns; column += width) {
      width = column + kColumns <= region.columns ? kColumns : 1;
      for (int64_t row = 0, height = 0; row < region.rows; row += height) {
        height = row + kRows <= region.rows && width == kColumns ? kRows : 1;
        const Tile tile{whole.a.from(row, 0), whole.b.from(column, 0),
                        whole.start.from(row, column), whole.c.from(row, column), whole.depth};
        (height == kRows     ? multiplyLines<kRows, kColumns>
         : width == kColumns ? multiplyLines<1, kColumns>
                             : multiplyLines<1, 1>)(tile);
      }
    }
  }

  /// Rounds the sums, or for int8 adds this step's to those in C.
  void store(const Step& step) const {
    const Region& region = step.region;
    for (int64_t row = 0; row < region.rows && kType != kFloat32; ++row) {
      const float* sums = sumsOf(region)[row];
      Output* c = cOf(region)[row];
      if constexpr (kType == kInt8) {
        if (step.k == 0 && cube_.isBias == 0) std::fill_n(c, region.columns, 0);
        if (step.k == 0 && cube_.isBias != 0)
          std::copy_n(static_cast<const int32_t*>(block_.tensors[2]) + region.column,
                      region.columns, c);
        addAsIntegers(sums, region.columns, c);
      } else {
        storeScaled<kType>(sums, region.columns, 1, c);
      }
    }
  }

  static void addAsIntegers(const float* sums, int64_t count, int32_t* to) {
    const hn::RebindToSigned<Floats> d;
    int64_t at = 0;
    for (; at + kLanes <= count; at += kLanes)
      hn::StoreU(hn::Add(hn::LoadU(d, to + at), hn::ConvertTo(d, hn::LoadU(Floats(), sums + at))),
                 d, to + at);
    for (; at < count; ++at) to[at] = static_cast<int32_t>(to[at] + static_cast<int64_t>(sums[at]));
  }

  const TsBlock& block_;
  const matmul::Record& record_;
  const matmul::CubeTiling& cube_;
  HostBlocks sizes_;
  // In the block's scratch memory.
  float* panels_;
  float* blockOfA_;
  float* sums_;
  float* bias_;
  float* spare_;
};

void multiplyParts(const TsBlock* block) {
  const auto& record = *static_cast<const matmul::Record*>(block->tiling);
  switch (record.sourceType) {
    case kFloat32: return Multiplier<kFloat32>(*block, record).run();
    case kFloat16: return Multiplier<kFloat16>(*block, record).run();
    case kBFloat16: return Multiplier<kBFloat16>(*block, record).run();
    default: return Multiplier<kInt8>(*block, record).run();
  }
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
HWY_EXPORT(multiplyParts);
extern "C" TS_EXPORT void matmul_block(const TsBlock* block) {
  HWY_DYNAMIC_DISPATCH(multiplyParts)(block);
}
}  // namespace tilescope
#endif
