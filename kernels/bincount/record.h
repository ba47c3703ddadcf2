#pragma once

#include <cstdint>

namespace tilescope::bincount {

enum class Schedule : int64_t { FullLoad, BatchLoad, Global, Deterministic };
enum class BinType : int64_t { Float32, Int32, Int64 };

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
  Schedule schedule;
  BinType binType;
  int64_t weighted;
  int64_t threads;
};

/// The order of the Plan's tensors. `Skipped` counts the values outside [0, size).
enum Tensor { kArray, kWeights, kBins, kSkipped };

}  // namespace tilescope::bincount
