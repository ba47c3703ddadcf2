#pragma once

#include "kernels/common/records.h"

namespace tilescope::bincount {

enum Schedule { kFullLoad, kBatchLoad, kGlobal, kDeterministic };
enum BinType { kFloat32Bins, kInt32Bins, kInt64Bins };

/// The order of the Plan's tensors. `Skipped` counts the values outside [0, size).
enum Tensor { kArray, kWeights, kBins, kSkipped };

// What our Ascend C kernel moves at once, where it has no SIMT.
constexpr int64_t kValuesPerLoad = 1024;
constexpr int64_t kAddendsPerStore = 64;

/// CANN's tiling record, in its order.
struct CannRecord {
  int64_t size, ubNumCanUse, ubLoopNum;
  int64_t needXCoreNum, formerLength, tailLength;
  int64_t clearYCoreNum, clearYFactor, clearYTail;
  int64_t binsFormerLength, needBinsCoreNum, binsTailLength;
  int64_t arraySize;
};

/// The tiling bytes: CANN's record, then what CANN passes as the tiling key and at launch.
struct Record {
  CannRecord cann;
  int64_t schedule;
  int64_t binType;
  int64_t weighted;
  int64_t threads;

  TS_KERNEL_FN CoreShare values() const {
    return {cann.formerLength, cann.needXCoreNum, cann.tailLength};
  }
  TS_KERNEL_FN CoreShare ownedBins() const {
    return {cann.binsFormerLength, cann.needBinsCoreNum, cann.binsTailLength};
  }
  /// How many bins a core counts in UB at once.
  TS_KERNEL_FN int64_t windowBins() const {
    return lesser(schedule == kDeterministic ? cann.binsFormerLength : cann.size, cann.ubNumCanUse);
  }
};

}  // namespace tilescope::bincount
