#include <atomic>

#include "base/backend_abi.h"
#include "kernels/bincount/record.h"
#include "kernels/common/core_share.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/bincount/cpu.cpp"
#include <hwy/foreach_target.h>

#include "kernels/common/copy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

using bincount::Record;
using bincount::Schedule;

template <typename T>
void addAtomically(T& sum, T value) {
  std::atomic_ref(sum).fetch_add(value, std::memory_order_relaxed);
}

template <typename T>
class Counter {
 public:
  Counter(const TsBlock& block, const Record& record)
      : block_(block),
        record_(record),
        array_(static_cast<const int32_t*>(block.tensors[bincount::kArray])),
        weights_(record.weighted != 0 ? static_cast<const T*>(block.tensors[bincount::kWeights])
                                      : nullptr),
        bins_(static_cast<T*>(block.tensors[bincount::kBins])) {}

  void run() const {
    const bincount::CannRecord& cann = record_.cann;
    if (record_.schedule == Schedule::Deterministic) {
      const CoreShare owned{cann.binsFormerLength, cann.needBinsCoreNum, cann.binsTailLength};
      for (int64_t bin = owned.begin(block_.index); bin < owned.end(block_.index); ++bin) {
        bins_[bin] = sumOfBin(static_cast<int32_t>(bin));
      }
      if (block_.index == 0) reportSkipped(cann.arraySize - countBelow(cann.size));
      return;
    }
    const CoreShare values{cann.formerLength, cann.needXCoreNum, cann.tailLength};
    const int64_t begin = values.begin(block_.index);
    const int64_t end = values.end(block_.index);
    if (begin == end) return;
    int64_t counted = 0;
    if (record_.schedule == Schedule::Global) {
      counted = forValuesIn(0, cann.size, begin, end,
                            [&](uint32_t bin, T weight) { addAtomically(bins_[bin], weight); });
    } else {
      for (int64_t first = 0; first < cann.size; first += cann.ubNumCanUse) {
        counted += countWindow(first, std::min(cann.ubNumCanUse, cann.size - first), begin, end);
      }
    }
    reportSkipped(end - begin - counted);
  }

 private:
  /// Calls `add(value - first, weight)` for the values in a window of bins, and counts them.
  template <typename Add>
  int64_t forValuesIn(int64_t first, int64_t width, int64_t begin, int64_t end,
                      const Add& add) const {
    int64_t missed = 0;
    for (int64_t i = begin; i < end; ++i) {
      // Unsigned, so that one comparison checks both ends.
      const uint32_t offset = static_cast<uint32_t>(array_[i]) - static_cast<uint32_t>(first);
      if (offset < width) {
        add(offset, weights_ != nullptr ? weights_[i] : T{1});
      } else {
        ++missed;
      }
    }
    return end - begin - missed;
  }

  int64_t countWindow(int64_t first, int64_t width, int64_t begin, int64_t end) const {
    T* histogram = static_cast<T*>(block_.scratch);
    fill(histogram, T{0}, width);
    const int64_t counted = forValuesIn(first, width, begin, end,
                                        [&](uint32_t bin, T weight) { histogram[bin] += weight; });
    const hn::ScalableTag<T> d;
    const auto lanes = static_cast<int64_t>(hn::Lanes(d));
    for (int64_t at = 0; at < width; at += lanes) {
      if (at + lanes <= width && hn::AllTrue(d, hn::Eq(hn::Load(d, histogram + at), hn::Zero(d)))) {
        continue;
      }
      for (int64_t bin = at; bin < std::min(at + lanes, width); ++bin) {
        if (histogram[bin] != 0) addAtomically(bins_[first + bin], histogram[bin]);
      }
    }
    return counted;
  }

  /// Adds in index order; vectors only skip the stretches that hold no match.
  T sumOfBin(int32_t bin) const {
    const hn::ScalableTag<int32_t> d;
    const auto lanes = static_cast<int64_t>(hn::Lanes(d));
    const int64_t count = record_.cann.arraySize;
    T sum = 0;
    for (int64_t at = 0; at < count; at += lanes) {
      if (at + lanes <= count &&
          hn::AllFalse(d, hn::Eq(hn::LoadU(d, array_ + at), hn::Set(d, bin)))) {
        continue;
      }
      forValuesIn(bin, 1, at, std::min(at + lanes, count),
                  [&](uint32_t /*bin*/, T weight) { sum += weight; });
    }
    return sum;
  }

  int64_t countBelow(int64_t size) const {
    return forValuesIn(0, size, 0, record_.cann.arraySize, [](uint32_t /*bin*/, T /*weight*/) {});
  }

  void reportSkipped(int64_t count) const {
    if (count > 0) addAtomically(*static_cast<int64_t*>(block_.tensors[bincount::kSkipped]), count);
  }

  const TsBlock& block_;
  const Record& record_;
  const int32_t* array_;
  const T* weights_;
  T* bins_;
};

void runBincount(const TsBlock* block) {
  const auto& record = *static_cast<const Record*>(block->tiling);
  switch (record.binType) {
    case bincount::BinType::Float32: return Counter<float>(*block, record).run();
    case bincount::BinType::Int32: return Counter<int32_t>(*block, record).run();
    case bincount::BinType::Int64: return Counter<int64_t>(*block, record).run();
  }
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescope {
HWY_EXPORT(runBincount);
extern "C" TS_EXPORT void bincount_block(const TsBlock* block) {
  HWY_DYNAMIC_DISPATCH(runBincount)(block);
}
}  // namespace tilescope
#endif
