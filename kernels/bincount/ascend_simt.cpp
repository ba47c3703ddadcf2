// Bincount on the 950, whose threads stride through a core's values. It is a program of its own, so
// that ascend.cpp can stand in where CANN does not compile SIMT at run time.

#include "kernels/common/ascend.h"
// After that, which says how a record's functions are compiled.
#include "kernels/bincount/record.h"

#if __NPU_ARCH__ == 3510
#include "simt_api/common_functions.h"
#include "simt_api/device_atomic_functions.h"
#include "simt_api/device_sync_functions.h"

namespace tilescope::bincount {

/// `Sums` points into UB or into global memory, at the bin `first`.
template <typename T, typename Sums>
__simt_vf__ __launch_bounds__(2048) inline void addValues(__gm__ int32_t* array, __gm__ T* weights,
                                                          Sums sums, __gm__ int64_t* skipped,
                                                          int64_t count, int64_t first,
                                                          int64_t width, int64_t bins,
                                                          bool weighted) {
  int64_t outside = 0;
  for (int64_t i = threadIdx.x; i < count; i += blockDim.x) {
    const int64_t bin = array[i];
    if (bin >= first && bin < first + width)
      asc_atomic_add(sums + (bin - first), weighted ? weights[i] : static_cast<T>(1));
    if (bin < 0 || bin >= bins) ++outside;
  }
  if (outside > 0 && first == 0) asc_atomic_add(skipped, outside);
}

template <typename T>
TS_KERNEL_FN void countShare(TPipe& pipe, const Record& record, GM_ADDR array, GM_ADDR weights,
                             GM_ADDR bins, GM_ADDR skipped) {
  const int64_t begin = record.values().begin(GetBlockIdx());
  const int64_t count = record.values().end(GetBlockIdx()) - begin;
  if (count == 0) return;
  const bool weighted = record.weighted != 0;
  const int64_t size = record.cann.size;
  const dim3 threads(static_cast<uint32_t>(record.threads));
  __gm__ int32_t* ownValues = reinterpret_cast<__gm__ int32_t*>(array) + begin;
  __gm__ T* ownWeights = reinterpret_cast<__gm__ T*>(weights) + (weighted ? begin : 0);
  __gm__ int64_t* outside = reinterpret_cast<__gm__ int64_t*>(skipped);
  if (record.schedule == kGlobal) {
    asc_vf_call<addValues<T, __gm__ T*>>(threads, ownValues, ownWeights,
                                         reinterpret_cast<__gm__ T*>(bins), outside, count,
                                         int64_t{0}, size, size, weighted);
    return;
  }
  // UB has no 64-bit atomics, so the tiler gives int64 bins only to the schedule above.
  if constexpr (sizeof(T) == 4) {
    TQue<TPosition::VECOUT, 1> queue;
    pipe.InitBuffer(queue, 1, inBlocks(record.windowBins() * 4));
    for (int64_t first = 0; first < size; first += record.windowBins()) {
      const int64_t width = lesser(record.windowBins(), size - first);
      LocalTensor<T> histogram = queue.AllocTensor<T>();
      Duplicate(histogram, static_cast<T>(0), width);
      PipeBarrier<PIPE_V>();
      asc_vf_call<addValues<T, __ubuf__ T*>>(
          threads, ownValues, ownWeights,
          (__ubuf__ T*)histogram.GetPhyAddr(),  // NOLINT(performance-no-int-to-ptr)
          outside, count, first, width, size, weighted);
      histogram = handOver(queue, histogram);
      SetAtomicAdd<T>();
      copyOut(globalAt<T>(bins)[first], histogram, Strip::single(width * 4));
      SetAtomicNone();
      queue.FreeTensor(histogram);
    }
  }
}

}  // namespace tilescope::bincount
#endif

// bisheng's pass for the host has no __NPU_ARCH__, and must still see the entry point.

TS_VECTOR_ENTRY void bincount_block(GM_ADDR array, GM_ADDR weights, GM_ADDR bins, GM_ADDR skipped,
                                    GM_ADDR tiling) {
  TS_DECLARE_VECTOR_TASK();
#if __NPU_ARCH__ == 3510
  using namespace tilescope::bincount;
  AscendC::TPipe pipe;
  Record record;
  tilescope::readRecord(tiling, record);
  if (record.binType == kFloat32Bins) {
    countShare<float>(pipe, record, array, weights, bins, skipped);
  } else if (record.binType == kInt32Bins) {
    countShare<int32_t>(pipe, record, array, weights, bins, skipped);
  } else {
    countShare<int64_t>(pipe, record, array, weights, bins, skipped);
  }
#elif defined(__NPU_ARCH__)
#error "this kernel is for the 950"
#endif
}
