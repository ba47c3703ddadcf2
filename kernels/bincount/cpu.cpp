#include <array>
#include <atomic>

#include "base/backend_abi.h"
#include "kernels/bincount/record.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/bincount/cpu.cpp"
#include <hwy/foreach_target.h>

#include "kernels/common/copy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

using bincount::Record;

template <typename T>
void addAtomically(T& sum, T value) {
  std::atomic_ref(sum).fetch_add(value, std::memory_order_relaxed);
}

#if HWY_TARGET == HWY_AVX2
/// For each mask of eight lanes, the lanes that it has, one in each byte.
constexpr auto kLanesOfMask = [] {
  std::array<std::array<uint8_t, 8>, 256> table{};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    for (uint8_t lane = 0, count = 0; lane < 8; ++lane) {
      if (((mask >> lane) & 1) != 0) table[mask][count++] = lane;
    }
  }
  return table;
}();
#endif

template <typename Tag>
HWY_INLINE hn::Vec<Tag> compress([[maybe_unused]] Tag d, hn::Vec<Tag> values, hn::Mask<Tag> mask) {
#if HWY_TARGET == HWY_AVX2
  // GCC copies Highway's own table to the stack on each call, which takes ten times as long.
  std::array<uint8_t, 8> bits{};
  hn::StoreMaskBits(d, mask, bits.data());
  const auto lanes = hn::LoadU(hn::Rebind<uint8_t, Tag>(), kLanesOfMask[bits[0]].data());
  return hn::TableLookupLanes(values, hn::IndicesFromVec(d, hn::PromoteTo(d, lanes)));
#else
  return hn::Compress(values, mask);
#endif
}

/// Picks the values that fall in a window of bins, a batch at a time, so that the loop which adds
/// them has no branch.
class Sieve {
 public:
  static constexpr int64_t kBatch = 2048;

  Sieve(int64_t bins, int64_t first, int64_t width) : bins_(bins), first_(first), width_(width) {}

  /// How many of the values so far are in no bin at all.
  int64_t outside() const { return outside_; }

  /// Calls `add(bin - first, index)` for each value in the window, in order.
  template <typename Add>
  HWY_INLINE void forEach(const uint32_t* values, int64_t count, const Add& add) {
    if (allInWindow(values, count)) {
#pragma GCC unroll 4
      for (int64_t i = 0; i < count; ++i) add(values[i] - first_, i);
      return;
    }
    int64_t unused = 0;
    const int64_t picked = pick<true>(values, count, width_, unused);
    for (int64_t i = 0; i < picked; ++i) add(values[picked_[i]] - first_, picked_[i]);
  }

  /// Each addition to one bin would wait for the last, so a frequent value is counted apart.
  HWY_INLINE void tally(const uint32_t* values, int64_t count, uint32_t* counts) {
    const bool firstRecurs = values[0] == values[count / 2] || values[0] == values[count - 1];
    const uint32_t frequent = std::min(values[firstRecurs ? 0 : count / 2] - first_, width_);
    int64_t repeats = 0;
    const int64_t picked = pick<false>(values, count, frequent, repeats);
    if (frequent < width_) counts[frequent] += repeats;
#pragma GCC unroll 4
    for (int64_t i = 0; i < picked; ++i) ++counts[picked_[i]];
  }

 private:
  using Words = hn::CappedTag<uint32_t, 16>;

  HWY_INLINE bool allInWindow(const uint32_t* values, int64_t count) const {
    const Words d;
    if (count != kBatch || width_ != bins_) return false;
    auto largest = hn::Zero(d);
    for (size_t at = 0; at < kBatch; at += hn::Lanes(d)) {
      hwy::Prefetch(values + at + kBatch);
      largest = hn::Max(largest, hn::LoadU(d, values + at));
    }
    return hn::AllTrue(d, hn::Lt(largest, hn::Set(d, width_)));
  }

  /// Keeps the indices, or else the bins, of the values in the window but not in the bin `apart`.
  /// The values are unsigned, so that one comparison checks both ends.
  template <bool kKeepsIndices>
  HWY_INLINE int64_t pick(const uint32_t* values, int64_t count, uint32_t apart, int64_t& repeats) {
    const Words d;
    const auto lanes = static_cast<int64_t>(hn::Lanes(d));
    const auto bins = hn::Set(d, bins_);
    const auto first = hn::Set(d, first_);
    const auto width = hn::Set(d, width_);
    const auto excluded = hn::Set(d, apart);
    int64_t picked = 0;
    int64_t inside = 0;
    int64_t same = 0;
    int64_t at = 0;
    for (; at + lanes <= count; at += lanes) {
      hwy::Prefetch(values + at + kBatch);
      const auto value = hn::LoadU(d, values + at);
      const auto bin = hn::Sub(value, first);
      const auto isApart = hn::Eq(bin, excluded);
      const auto isPicked = hn::AndNot(isApart, hn::Lt(bin, width));
      // Compressing straight into memory is very slow on AMD.
      hn::StoreU(compress(d, kKeepsIndices ? hn::Iota(d, at) : bin, isPicked), d, &picked_[picked]);
      picked += hn::CountTrue(d, isPicked);
      same += hn::CountTrue(d, isApart);
      inside += hn::CountTrue(d, hn::Lt(value, bins));
    }
    for (; at < count; ++at) {
      const uint32_t bin = values[at] - first_;
      picked_[picked] = kKeepsIndices ? at : bin;
      picked += bin < width_ && bin != apart ? 1 : 0;
      same += bin == apart ? 1 : 0;
      inside += values[at] < bins_ ? 1 : 0;
    }
    repeats += same;
    outside_ += count - inside;
    return picked;
  }

  uint32_t bins_, first_, width_;
  int64_t outside_ = 0;
  std::array<uint32_t, kBatch> picked_;
};

template <typename T>
class Counter {
 public:
  Counter(const TsBlock& block, const Record& record)
      : block_(block),
        record_(record),
        array_(static_cast<const uint32_t*>(block.tensors[bincount::kArray])),
        weights_(record.weighted != 0 ? static_cast<const T*>(block.tensors[bincount::kWeights])
                                      : nullptr),
        bins_(static_cast<T*>(block.tensors[bincount::kBins])),
        isAlone_(record.schedule == bincount::kDeterministic || record.cann.needXCoreNum == 1) {}

  void run() const {
    const bincount::CannRecord& cann = record_.cann;
    const int64_t core = block_.index;
    if (record_.schedule == bincount::kDeterministic) {
      // One pass in index order gives each bin what a pass of its own would.
      const CoreShare owned = record_.ownedBins();
      const int64_t outside =
          countWindow(owned.begin(core), owned.end(core) - owned.begin(core), 0, cann.arraySize);
      return reportSkipped(core == 0 ? outside : 0);
    }
    const int64_t begin = record_.values().begin(core);
    const int64_t end = record_.values().end(core);
    if (begin == end) return;
    if (record_.schedule == bincount::kGlobal) return reportSkipped(addEach(begin, end));
    int64_t outside = 0;
    for (int64_t first = 0; first < cann.size; first += cann.ubNumCanUse) {
      outside = countWindow(first, std::min(cann.ubNumCanUse, cann.size - first), begin, end);
    }
    reportSkipped(outside);
  }

 private:
  // The next two functions return how many of the values are in no bin.

  int64_t addEach(int64_t begin, int64_t end) const {
    Sieve sieve(record_.cann.size, 0, record_.cann.size);
    for (int64_t at = begin; at < end; at += Sieve::kBatch) {
      sieve.forEach(array_ + at, std::min(Sieve::kBatch, end - at), [&](uint32_t bin, int64_t i) {
        const T weight = weights_ != nullptr ? weights_[at + i] : T{1};
        isAlone_ ? static_cast<void>(bins_[bin] += weight) : addAtomically(bins_[bin], weight);
      });
    }
    return sieve.outside();
  }

  int64_t countWindow(int64_t first, int64_t width, int64_t begin, int64_t end) const {
    Sieve sieve(record_.cann.size, first, width);
    if (weights_ == nullptr && end - begin <= UINT32_MAX) {
      // Whole numbers add faster than floats.
      auto* counts = static_cast<uint32_t*>(block_.scratch);
      fill(counts, uint32_t{0}, width);
      for (int64_t at = begin; at < end; at += Sieve::kBatch) {
        sieve.tally(array_ + at, std::min(Sieve::kBatch, end - at), counts);
      }
      merge(counts, width, bins_ + first);
      return sieve.outside();
    }
    T* sums = static_cast<T*>(block_.scratch);
    fill(sums, T{0}, width);
    for (int64_t at = begin; at < end; at += Sieve::kBatch) {
      const int64_t count = std::min(Sieve::kBatch, end - at);
      if (weights_ == nullptr) {
        sieve.forEach(array_ + at, count, [=](uint32_t bin, int64_t /*i*/) { ++sums[bin]; });
      } else {
        const T* weights = weights_ + at;
        sieve.forEach(array_ + at, count,
                      [=](uint32_t bin, int64_t i) { sums[bin] += weights[i]; });
      }
    }
    merge(sums, width, bins_ + first);
    return sieve.outside();
  }

  template <typename Sum>
  void merge(const Sum* sums, int64_t width, T* bins) const {
    if (isAlone_) {
      for (int64_t bin = 0; bin < width; ++bin) bins[bin] = static_cast<T>(sums[bin]);
      return;
    }
    // Cores start at different bins, so that they do not fight over one line after another.
    const int64_t start = width * block_.index / record_.cann.needXCoreNum;
    for (int64_t i = 0, bin = start; i < width; ++i, bin = bin + 1 < width ? bin + 1 : 0) {
      if (sums[bin] != 0) addAtomically(bins[bin], static_cast<T>(sums[bin]));
    }
  }

  void reportSkipped(int64_t count) const {
    if (count > 0) addAtomically(*static_cast<int64_t*>(block_.tensors[bincount::kSkipped]), count);
  }

  const TsBlock& block_;
  const Record& record_;
  const uint32_t* array_;
  const T* weights_;
  T* bins_;
  /// No other block adds to this one's bins.
  bool isAlone_;
};

void runBincount(const TsBlock* block) {
  const auto& record = *static_cast<const Record*>(block->tiling);
  switch (record.binType) {
    case bincount::kFloat32Bins: return Counter<float>(*block, record).run();
    case bincount::kInt32Bins: return Counter<int32_t>(*block, record).run();
    default: return Counter<int64_t>(*block, record).run();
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
