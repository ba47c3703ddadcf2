// MatMul on an NPU's cube cores, with the basic calls alone, so that it needs no workspace and no
// library. Every flag that says "free" is raised once at the start, and taken down at the end.

#define TS_CUBE_CORE
#include "kernels/common/ascend.h"
#include "kernels/matmul/record.h"

namespace tilescope::matmul {

TS_KERNEL_FN int64_t roundUp(int64_t size, int64_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

template <HardEvent kEvent>
TS_KERNEL_FN void orderPipes() {
  SetFlag<kEvent>(EVENT_ID5);
  WaitFlag<kEvent>(EVENT_ID5);
}

/// Copies rows of global memory to L1 as NZ, with room for `height` rows.
template <typename T>
TS_KERNEL_FN void copyToL1(const LocalTensor<T>& to, const GlobalTensor<T>& from, int64_t rows,
                           int64_t columns, int64_t pitch, int64_t height) {
  // A longer pitch does not fit the instruction.
  const int64_t atOnce = pitch <= 65535 ? rows : 1;
  Nd2NzParams params;
  params.ndNum = 1;
  params.nValue = atOnce;
  params.dValue = columns;
  params.srcDValue = atOnce > 1 ? pitch : columns;
  params.dstNzC0Stride = height;
  params.dstNzNStride = 1;
  for (int64_t row = 0; row < rows; row += atOnce)
    DataCopy(to[row * 32 / sizeof(T)], from[row * pitch], params);
}

/// One or two buffers in L0, used in turn. `kFree` says that the reader has done with one.
template <typename T, HardEvent kFree>
class Turns {
 public:
  TS_KERNEL_FN Turns(TPosition position, int32_t buffers, int64_t elements, int32_t firstEvent)
      : all_(position, 0, buffers * elements),
        buffers_(buffers),
        elements_(elements),
        firstEvent_(firstEvent) {
    for (int32_t i = 0; i < buffers; ++i) SetFlag<kFree>(firstEvent + i);
  }

  TS_KERNEL_FN LocalTensor<T> take() {
    WaitFlag<kFree>(firstEvent_ + next_);
    return all_[next_ * elements_];
  }
  TS_KERNEL_FN void release() {
    SetFlag<kFree>(firstEvent_ + next_);
    next_ = (next_ + 1) % buffers_;
  }
  TS_KERNEL_FN void finish() {
    for (int32_t i = 0; i < buffers_; ++i) WaitFlag<kFree>(firstEvent_ + i);
  }

 private:
  LocalTensor<T> all_;
  int32_t buffers_, next_ = 0;
  int64_t elements_;
  int32_t firstEvent_;
};

/// A or B on its way to L0. Its *lines* are A's rows or B's columns. L1 is a cache of *strips*,
/// each of one base block's lines and `stepK` base blocks along K; the oldest makes way for the
/// next.
template <typename T, bool kIsA>
class Feeder {
 public:
  TS_KERNEL_FN Feeder(const Record& record, GM_ADDR address, int64_t l1Address)
      : global_(globalAt<T>(address)),
        isAcross_(kIsA ? record.transposesA != 0 : record.transposesB == 0),
        lines_(kIsA ? record.cube.M : record.cube.N),
        length_(record.cube.Ka),
        stripDepth_(static_cast<int64_t>(kIsA ? record.cube.stepKa : record.cube.stepKb) *
                    record.cube.baseK),
        width_(roundUp(kIsA ? record.cube.baseM : record.cube.baseN, isAcross_ ? kLine : 1)),
        slots_(lesser(kIsA ? record.cube.depthA1 / record.cube.stepKa
                           : record.cube.depthB1 / record.cube.stepKb,
                      kMostSlots)),
        l1_(kIsA ? TPosition::A1 : TPosition::B1, l1Address, slots_ * width_ * stripDepth_),
        l0_(kIsA ? TPosition::A2 : TPosition::B2, kIsA ? record.cube.dbL0A : record.cube.dbL0B,
            width_ * record.cube.baseK, kIsA ? EVENT_ID0 : EVENT_ID2) {
    for (int64_t slot = 0; slot < slots_; ++slot) starts_[slot] = -1;
    SetFlag<HardEvent::MTE1_MTE2>(kEvent);
  }

  TS_KERNEL_FN int64_t l1Bytes() const {
    return slots_ * width_ * stripDepth_ * static_cast<int64_t>(sizeof(T));
  }
  /// The lines that a block of so many takes in L0.
  TS_KERNEL_FN int64_t padded(int64_t lines) const {
    return roundUp(lines, greater(kFractalLines, isAcross_ ? kLine : 1));
  }

  /// Brings `lines` lines from `line`, and `depth` elements of K from `k`, to L0.
  TS_KERNEL_FN LocalTensor<T> load(int64_t batch, int64_t line, int64_t lines, int64_t k,
                                   int64_t depth) {
    const int64_t within = k % stripDepth_;
    const int64_t stripDepth = lesser(stripDepth_, length_ - (k - within));
    const int64_t start = batch * lines_ * length_ +
                          (isAcross_ ? (k - within) * lines_ + line : line * length_ + k - within);
    const int64_t height =
        isAcross_ ? roundUp(stripDepth, greater(kFractalLines, kLine)) : padded(lines);
    int64_t slot = 0;
    while (slot < slots_ && starts_[slot] != start) ++slot;
    if (slot == slots_) {
      slot = makeRoom(start);
      copyToL1(l1_[slot * width_ * stripDepth_], global_[start], isAcross_ ? stripDepth : lines,
               isAcross_ ? lines : stripDepth, isAcross_ ? lines_ : length_, height);
      orderPipes<HardEvent::MTE2_MTE1>();
    }
    isOldestInUse_ |= slot == oldest_;
    const LocalTensor<T> strip = l1_[slot * width_ * stripDepth_];
    const LocalTensor<T> block = l0_.take();
    if (isAcross_) {
      loadAcross(block, strip, height, lines, within, depth);
    } else if constexpr (kIsA) {
      loadWindow(block, strip, height, roundUp(stripDepth, kLine),
                 {0, 0, height, within, roundUp(depth, kLine)});
    } else {
      // NZ of B's columns is already what L0B holds.
      const int64_t fractals = height / kFractalLines;
      for (int64_t i = 0; i * kLine < depth; ++i) {
        LoadData2DParams params;
        params.startIndex = (within / kLine + i) * fractals;
        params.repeatTimes = fractals;
        params.srcStride = 1;
        LoadData(block[i * fractals * kFractal], strip, params);
      }
    }
    return block;
  }

  /// After the Mmad that reads the last block.
  TS_KERNEL_FN void release() { l0_.release(); }

  TS_KERNEL_FN void finish() {
    l0_.finish();
    WaitFlag<HardEvent::MTE1_MTE2>(kEvent);
  }

 private:
  static constexpr int64_t kLine = 32 / sizeof(T);
  static constexpr int64_t kFractal = kFractalLines * kLine;
  static constexpr int64_t kMostSlots = 64;
  static constexpr int32_t kEvent = kIsA ? EVENT_ID0 : EVENT_ID1;

  /// The flag covers the reads up to the last copy. So this copy runs beside later ones, unless
  /// they read the very strip that it replaces.
  TS_KERNEL_FN int64_t makeRoom(int64_t start) {
    WaitFlag<HardEvent::MTE1_MTE2>(kEvent);
    if (isOldestInUse_) orderPipes<HardEvent::MTE1_MTE2>();
    SetFlag<HardEvent::MTE1_MTE2>(kEvent);
    const int64_t slot = oldest_;
    starts_[slot] = start;
    oldest_ = (oldest_ + 1) % slots_;
    isOldestInUse_ = false;
    return slot;
  }

  TS_KERNEL_FN void loadWindow(const LocalTensor<T>& block, const LocalTensor<T>& strip,
                               int64_t height, int64_t columns, const Region& window) const {
    LoadData3DParamsV2<T> params;
    params.l1H = 1;
    params.l1W = height;
    params.channelSize = columns;
    params.mStartPt = window.row;
    params.mExtension = window.rows;
    params.kStartPt = window.column;
    params.kExtension = window.columns;
    params.enTranspose = kIsA && isAcross_;
    LoadData(block, strip, params);
  }

  /// From a strip whose rows run across K. int8 can only be transposed in squares of 32.
  TS_KERNEL_FN void loadAcross(const LocalTensor<T>& block, const LocalTensor<T>& strip,
                               int64_t height, int64_t lines, int64_t within, int64_t depth) const {
    if constexpr (sizeof(T) > 1) {
      const int64_t columns = roundUp(lines, kLine);
      loadWindow(block, strip, height, columns,
                 {0, within, roundUp(depth, kFractalLines), 0, columns});
    } else {
      const int64_t alongK = roundUp(depth, kLine) / kLine;
      const int64_t alongLines = padded(lines) / kLine;
      LoadData2dTransposeParams params;
      params.repeatTimes = kIsA ? alongK : alongLines;
      params.srcStride = kIsA ? 1 : height / kLine;
      params.dstGap = kIsA ? 0 : 1;
      params.dstFracGap = kIsA ? alongK - 1 : 0;
      for (int64_t i = 0; i < (kIsA ? alongLines : alongK); ++i) {
        params.startIndex = within / kLine + (kIsA ? i * height / kLine : i);
        LoadDataWithTranspose(block[2 * i * params.repeatTimes * kFractal], strip, params);
      }
    }
  }

  GlobalTensor<T> global_;
  /// Whether the lines lie side by side in memory, so that its rows run across K.
  bool isAcross_;
  int64_t lines_, length_;
  int64_t stripDepth_, width_, slots_;
  LocalTensor<T> l1_;
  Turns<T, HardEvent::M_MTE1> l0_;
  /// Where each slot's strip starts in global memory.
  int64_t starts_[kMostSlots];
  int64_t oldest_ = 0;
  /// Whether the oldest strip has been read since the last copy.
  bool isOldestInUse_ = false;
};

template <typename T, typename Sum, typename Bias, typename Output, QuantMode_t kRounding>
class Multiplier {
 public:
  TS_KERNEL_FN Multiplier(const Record& record, GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c)
      : record_(record),
        a_(record, a, 0),
        b_(record, b, a_.l1Bytes()),
        bias_(globalAt<Bias>(bias)),
        c_(globalAt<Output>(c)),
        sums_(TPosition::CO1, record.cube.dbL0C, record.cube.baseM * b_.padded(record.cube.baseN),
              EVENT_ID0) {}

  TS_KERNEL_FN void run() {
    SetFlag<HardEvent::MTE1_MTE2>(kBiasEvent);
    SetFlag<HardEvent::M_MTE1>(kBiasEvent);
    for (int64_t index = GetBlockIdx(); index < record_.parts(); index += GetBlockNum()) {
      const Region part = record_.part(index);
      const int64_t blocks = record_.blocksDown(part) * record_.blocksAcross(part);
      for (int64_t block = 0; block < blocks; ++block) multiply(record_.block(part, block));
    }
    WaitFlag<HardEvent::MTE1_MTE2>(kBiasEvent);
    WaitFlag<HardEvent::M_MTE1>(kBiasEvent);
    a_.finish();
    b_.finish();
    sums_.finish();
  }

 private:
  static constexpr int32_t kBiasEvent = EVENT_ID4;

  TS_KERNEL_FN void multiply(const Region& block) {
    const CubeTiling& cube = record_.cube;
    MmadParams params;
    // With 1 row, the cube would read A in another layout.
    params.m = roundUp(block.rows, kFractalLines);
    params.n = b_.padded(block.columns);
    params.kDirectionAlign = sizeof(T) == 4 && record_.transposesA != 0;
    if (cube.isBias != 0) loadBias(block);
    const LocalTensor<Sum> sums = sums_.take();
    for (int64_t k = 0; k < cube.Ka; k += cube.baseK) {
      params.k = lesser(cube.baseK, cube.Ka - k);
      params.cmatrixInitVal = k == 0 && cube.isBias == 0;
      params.cmatrixSource = k == 0 && cube.isBias != 0;
      const LocalTensor<T> left = a_.load(block.batch, block.row, block.rows, k, params.k);
      const LocalTensor<T> right = b_.load(block.batch, block.column, block.columns, k, params.k);
      orderPipes<HardEvent::MTE1_M>();
      Mmad(sums, left, right, params);
      // The cube keeps only larger blocks in order by itself.
      if (params.m / kFractalLines * (params.n / kFractalLines) < 10) PipeBarrier<PIPE_M>();
      a_.release();
      b_.release();
      if (params.cmatrixSource) SetFlag<HardEvent::M_MTE1>(kBiasEvent);
    }
    orderPipes<HardEvent::M_FIX>();
    FixpipeParamsV220 out(block.columns, block.rows, params.m, cube.N, false);
    out.quantPre = kRounding;
    Fixpipe(c_[(block.batch * cube.M + block.row) * cube.N + block.column], sums, out);
    sums_.release();
  }

  TS_KERNEL_FN void loadBias(const Region& block) {
    const int64_t bursts = roundUp(block.columns * static_cast<int64_t>(sizeof(Bias)), 64) / 64;
    const LocalTensor<Bias> staged(TPosition::C1, a_.l1Bytes() + b_.l1Bytes(),
                                   bursts * 64 / sizeof(Bias));
    WaitFlag<HardEvent::MTE1_MTE2>(kBiasEvent);
    copyToL1(staged, bias_[block.column], 1, block.columns, block.columns, 1);
    orderPipes<HardEvent::MTE2_MTE1>();
    WaitFlag<HardEvent::M_MTE1>(kBiasEvent);
    DataCopy(LocalTensor<Sum>(TPosition::C2, 0, 256), staged, DataCopyParams(1, bursts, 0, 0));
    SetFlag<HardEvent::MTE1_MTE2>(kBiasEvent);
  }

  const Record& record_;
  Feeder<T, true> a_;
  Feeder<T, false> b_;
  GlobalTensor<Bias> bias_;
  GlobalTensor<Output> c_;
  Turns<Sum, HardEvent::FIX_M> sums_;
};

}  // namespace tilescope::matmul

TS_CUBE_ENTRY void matmul_block(GM_ADDR a, GM_ADDR b, GM_ADDR bias, GM_ADDR c, GM_ADDR tiling) {
  TS_DECLARE_CUBE_TASK();
  using namespace tilescope;
  using tilescope::matmul::Multiplier;
  InitSocState();
  tilescope::matmul::Record record;
  readRecord<int32_t>(tiling, record);
  if (record.sourceType == kFloat16) {
    Multiplier<half, float, half, half, QuantMode_t::F322F16>(record, a, b, bias, c).run();
  } else if (record.sourceType == kBFloat16) {
    Multiplier<bfloat16_t, float, float, bfloat16_t, QuantMode_t::F322BF16>(record, a, b, bias, c)
        .run();
  } else if (record.sourceType == kInt8) {
    Multiplier<int8_t, int32_t, int32_t, int32_t, QuantMode_t::NoQuant>(record, a, b, bias, c)
        .run();
  } else {
    Multiplier<float, float, float, float, QuantMode_t::NoQuant>(record, a, b, bias, c).run();
  }
  PipeBarrier<PIPE_ALL>();
}
