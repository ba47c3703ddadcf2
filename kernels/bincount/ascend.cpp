// Bincount on an NPU without SIMT: the scalar unit counts, while the next values are loaded.

#include "kernels/common/ascend.h"
// After that, which says how a record's functions are compiled.
#include "kernels/bincount/record.h"

namespace tilescope::bincount {

template <typename T>
class Counter {
 public:
  TS_KERNEL_FN Counter(TPipe& pipe, const Record& record, GM_ADDR array, GM_ADDR weights,
                       GM_ADDR bins, GM_ADDR skipped)
      : pipe_(pipe),
        record_(record),
        array_(globalAt<int32_t>(array)),
        weights_(globalAt<T>(weights)),
        bins_(globalAt<T>(bins)),
        skipped_(globalAt<int32_t>(skipped)) {
    pipe.InitBuffer(valueQueue_, 2, kValuesPerLoad * 4);
    if (record.weighted != 0) pipe.InitBuffer(weightQueue_, 2, kValuesPerLoad * kSize);
    if (record.schedule == kGlobal) {
      pipe.InitBuffer(sumQueue_, 2, kAddendsPerStore * 32);
    } else {
      pipe.InitBuffer(sumQueue_, 1, inBlocks(record.windowBins() * kSize));
    }
    pipe.InitBuffer(skippedQueue_, 1, 32);
  }

  TS_KERNEL_FN void run() {
    const int64_t core = GetBlockIdx();
    const bool ownsBins = record_.schedule == kDeterministic;
    const int64_t begin = ownsBins ? 0 : record_.values().begin(core);
    const int64_t end = ownsBins ? record_.cann.arraySize : record_.values().end(core);
    if (begin == end) return;
    if (record_.schedule == kGlobal) {
      scan(begin, end, 0, record_.cann.size);
    } else {
      const int64_t last = ownsBins ? record_.ownedBins().end(core) : record_.cann.size;
      for (int64_t first = ownsBins ? record_.ownedBins().begin(core) : 0; first < last;
           first += record_.windowBins()) {
        countWindow(begin, end, first, lesser(record_.windowBins(), last - first));
      }
    }
    if (outside_ > 0 && (!ownsBins || core == 0)) reportOutside();
  }

 private:
  static constexpr int64_t kSize = sizeof(T);
  static constexpr int64_t kAddendPitch = 32 / kSize;

  TS_KERNEL_FN void countWindow(int64_t begin, int64_t end, int64_t first, int64_t width) {
    sums_ = sumQueue_.template AllocTensor<T>();
    Duplicate(sums_.template ReinterpretCast<int32_t>(), 0, width * kSize / 4);
    order<HardEvent::V_S>(pipe_);
    scan(begin, end, first, width);
    order<HardEvent::S_MTE3>(pipe_);
    sums_ = handOver(sumQueue_, sums_);
    if (record_.schedule != kDeterministic) beginAdding();
    copyOut(bins_[first], sums_, Strip::single(width * kSize));
    SetAtomicNone();
    sumQueue_.FreeTensor(sums_);
  }

  /// The tiler gives int64 bins only to the schedule that does not add.
  TS_KERNEL_FN void beginAdding() {
    if constexpr (kSize == 4) SetAtomicAdd<T>();
  }

  TS_KERNEL_FN void load(int64_t begin, int64_t end) {
    const int64_t count = lesser(kValuesPerLoad, end - begin);
    order<HardEvent::S_MTE2>(pipe_);
    const LocalTensor<int32_t> values = valueQueue_.template AllocTensor<int32_t>();
    copyIn(values, array_[begin], Strip::single(count * 4));
    valueQueue_.EnQue(values);
    if (record_.weighted == 0) return;
    const LocalTensor<T> weights = weightQueue_.template AllocTensor<T>();
    copyIn(weights, weights_[begin], Strip::single(count * kSize));
    weightQueue_.EnQue(weights);
  }

  /// Adds the values that fall in a window of bins, in index order.
  TS_KERNEL_FN void scan(int64_t begin, int64_t end, int64_t first, int64_t width) {
    const bool weighted = record_.weighted != 0;
    outside_ = 0;
    load(begin, end);
    for (int64_t at = begin; at < end; at += kValuesPerLoad) {
      LocalTensor<int32_t> values = valueQueue_.template DeQue<int32_t>();
      LocalTensor<T> weights;
      if (weighted) weights = weightQueue_.template DeQue<T>();
      order<HardEvent::MTE2_S>(pipe_);
      if (at + kValuesPerLoad < end) load(at + kValuesPerLoad, end);
      for (int64_t i = 0; i < lesser(kValuesPerLoad, end - at); ++i) {
        const int64_t bin = values.GetValue(i);
        if (bin < 0 || bin >= record_.cann.size) ++outside_;
        if (bin >= first && bin < first + width)
          add(bin - first, weighted ? weights.GetValue(i) : static_cast<T>(1));
      }
      valueQueue_.FreeTensor(values);
      if (weighted) weightQueue_.FreeTensor(weights);
    }
    if (waiting_ > 0) storeAddends();
  }

  TS_KERNEL_FN void add(int64_t bin, T weight) {
    if (record_.schedule != kGlobal) {
      sums_.SetValue(bin, sums_.GetValue(bin) + weight);
      return;
    }
    // Each addend needs a copy of its own, and so a block of its own.
    if (waiting_ == 0) {
      sums_ = sumQueue_.template AllocTensor<T>();
      order<HardEvent::MTE3_S>(pipe_);
    }
    sums_.SetValue(waiting_ * kAddendPitch, weight);
    waitingBins_[waiting_++] = bin;
    if (waiting_ == kAddendsPerStore) storeAddends();
  }

  TS_KERNEL_FN void storeAddends() {
    order<HardEvent::S_MTE3>(pipe_);
    sums_ = handOver(sumQueue_, sums_);
    beginAdding();
    for (int64_t i = 0; i < waiting_; ++i)
      copyOut(bins_[waitingBins_[i]], sums_[i * kAddendPitch], Strip::single(kSize));
    SetAtomicNone();
    sumQueue_.FreeTensor(sums_);
    waiting_ = 0;
  }

  /// Into the low half of the int64, since there is no wider atomic.
  TS_KERNEL_FN void reportOutside() {
    LocalTensor<int32_t> count = skippedQueue_.template AllocTensor<int32_t>();
    count.SetValue(0, static_cast<int32_t>(outside_));
    order<HardEvent::S_MTE3>(pipe_);
    count = handOver(skippedQueue_, count);
    SetAtomicAdd<int32_t>();
    copyOut(skipped_, count, Strip::single(4));
    SetAtomicNone();
    skippedQueue_.FreeTensor(count);
  }

  TPipe& pipe_;
  const Record& record_;
  GlobalTensor<int32_t> array_;
  GlobalTensor<T> weights_, bins_;
  GlobalTensor<int32_t> skipped_;
  TQue<TPosition::VECIN, 1> valueQueue_, weightQueue_;
  TQue<TPosition::VECOUT, 1> sumQueue_, skippedQueue_;
  /// The histogram, or for the global schedule the addends that wait.
  LocalTensor<T> sums_;
  int64_t waitingBins_[kAddendsPerStore];
  int64_t waiting_ = 0;
  /// How many of the last scan's values are in no bin.
  int64_t outside_ = 0;
};

}  // namespace tilescope::bincount

TS_VECTOR_ENTRY void bincount_block(GM_ADDR array, GM_ADDR weights, GM_ADDR bins, GM_ADDR skipped,
                                    GM_ADDR tiling) {
  TS_DECLARE_VECTOR_TASK();
  using namespace tilescope::bincount;
  AscendC::TPipe pipe;
  Record record;
  tilescope::readRecord(tiling, record);
  if (record.binType == kFloat32Bins) {
    Counter<float>(pipe, record, array, weights, bins, skipped).run();
  } else if (record.binType == kInt32Bins) {
    Counter<int32_t>(pipe, record, array, weights, bins, skipped).run();
  } else {
    Counter<int64_t>(pipe, record, array, weights, bins, skipped).run();
  }
}
