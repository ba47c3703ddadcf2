// Bincount on a GPU. CANN's schedules carry over, with shared memory as UB.

#include "kernels/common/cuda.h"

#include "kernels/bincount/record.h"

namespace tilescope::bincount {

TS_KERNEL_FN void add(float* to, float value) { atomicAdd(to, value); }
TS_KERNEL_FN void add(int32_t* to, int32_t value) { atomicAdd(to, value); }
TS_KERNEL_FN void add(int64_t* to, int64_t value) {
  atomicAdd(reinterpret_cast<unsigned long long*>(to), static_cast<unsigned long long>(value));
}

/// Atomics on one address take turns, so a thread keeps the sum of its commonest bin to itself.
template <typename T>
class Tally {
 public:
  TS_KERNEL_FN explicit Tally(T* sums) : sums_(sums) {}
  TS_KERNEL_FN ~Tally() { flush(); }

  TS_KERNEL_FN void count(uint32_t bin, T weight) {
    if (bin == favourite_) {
      sum_ += weight;
      ++lead_;
    } else if (lead_ > 0) {
      add(sums_ + bin, weight);
      --lead_;
    } else {
      flush();
      favourite_ = bin;
      sum_ = weight;
    }
  }

 private:
  TS_KERNEL_FN void flush() {
    if (sum_ != 0) add(sums_ + favourite_, sum_);
  }

  T* sums_;
  uint32_t favourite_ = 0;
  int lead_ = 0;
  T sum_ = 0;
};

struct Values {
  const int32_t* array;
  int64_t begin, end;
  uint32_t bins;
  /// Null if another block or pass counts them.
  int64_t* skipped;
};

/// Adds the values of `width` bins from `first` on to `sums`. `weights` may be null.
template <typename T>
TS_KERNEL_FN void countWindow(const Values& values, const T* weights, uint32_t first,
                              uint32_t width, T* sums) {
  struct Entry {
    uint32_t bin;
    T weight;
  };
  Tally<T> tally(sums);
  int64_t outside = 0;
  forEachLoaded<8>(
      values.begin + threadIdx.x, values.end, blockDim.x,
      [&](int64_t i) {
        return Entry{static_cast<uint32_t>(values.array[i]), weights != nullptr ? weights[i] : 1};
      },
      [&](int64_t, const Entry& entry) {
        if (entry.bin - first < width) tally.count(entry.bin - first, entry.weight);
        outside += entry.bin >= values.bins ? 1 : 0;
      });
  if (outside > 0 && values.skipped != nullptr) add(values.skipped, outside);
}

/// `Sum` is an integer for counts, whose atomics in shared memory are far faster than a float's.
template <typename Sum, typename T>
TS_KERNEL_FN void countInShared(Values values, const Sum* weights, uint32_t window, T* bins) {
  extern __shared__ int32_t room[];
  Sum* histogram = reinterpret_cast<Sum*>(room);
  for (int64_t first = 0; first < values.bins; first += window) {
    const auto width = static_cast<uint32_t>(lesser(window, values.bins - first));
    for (uint32_t i = threadIdx.x; i < width; i += blockDim.x) histogram[i] = 0;
    __syncthreads();
    countWindow(values, weights, first, width, histogram);
    __syncthreads();
    for (uint32_t i = threadIdx.x; i < width; i += blockDim.x) {
      if (histogram[i] != 0) add(bins + first + i, static_cast<T>(histogram[i]));
    }
    values.skipped = nullptr;
  }
}

/// Float weights add up the same on every run only if one thread has each bin.
template <typename T>
TS_KERNEL_FN void addInOrder(const Values& values, const T* weights, uint32_t first, uint32_t width,
                             T* bins) {
  if (threadIdx.x >= kWarp) return;
  for (int64_t i = values.begin; i < values.end; ++i) {
    const auto bin = static_cast<uint32_t>(values.array[i]);
    if (bin - first < width && bin % kWarp == threadIdx.x) bins[bin] += weights[i];
    if (bin >= values.bins && threadIdx.x == 0 && values.skipped != nullptr) ++*values.skipped;
  }
}

template <typename T>
TS_KERNEL_FN void countBlock(const Record& record, const int32_t* array, const void* weightBytes,
                             void* binBytes, int64_t* skipped) {
  const T* weights = record.weighted != 0 ? static_cast<const T*>(weightBytes) : nullptr;
  T* bins = static_cast<T*>(binBytes);
  const auto size = static_cast<uint32_t>(record.cann.size);
  if (record.schedule == kDeterministic) {
    const Values all{array, 0, record.cann.arraySize, size, blockIdx.x == 0 ? skipped : nullptr};
    const auto first = static_cast<uint32_t>(record.ownedBins().begin(blockIdx.x));
    const auto width = static_cast<uint32_t>(record.ownedBins().end(blockIdx.x) - first);
    if (weights != nullptr && record.binType == kFloat32Bins) {
      return addInOrder(all, weights, first, width, bins);
    }
    return countWindow(all, weights, first, width, bins + first);
  }
  const Values own{array, record.values().begin(blockIdx.x), record.values().end(blockIdx.x), size,
                   skipped};
  if (own.begin == own.end) return;
  if (record.schedule == kGlobal) return countWindow(own, weights, 0, size, bins);
  if constexpr (sizeof(T) == 4) {
    const auto window = static_cast<uint32_t>(record.windowBins());
    if (weights != nullptr) return countInShared(own, weights, window, bins);
    countInShared<int32_t>(own, nullptr, window, bins);
  }
}

extern "C" __global__ void __launch_bounds__(kMostThreads)
    bincount_block(const int32_t* array, const void* weights, void* bins, int64_t* skipped,
                   const Record* __restrict__ record) {
  switch (record->binType) {
    case kFloat32Bins: return countBlock<float>(*record, array, weights, bins, skipped);
    case kInt32Bins: return countBlock<int32_t>(*record, array, weights, bins, skipped);
    default: return countBlock<int64_t>(*record, array, weights, bins, skipped);
  }
}

}  // namespace tilescope::bincount
