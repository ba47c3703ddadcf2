#include "analysis/kernel_time.h"

#include <cmath>
#include <set>

namespace tilescope {

bool launchesKernel(const Node& node) {
  static const std::set<std::string_view> kFree = {
      "Case",    "Data",      "Dropout",         "ExpandDims",  "Flatten", "Identity", "If",
      "Loop",    "NetOutput", "PartitionedCall", "Reshape",     "Scan",    "Shape",    "Size",
      "Squeeze", "SqueezeV3", "Unsqueeze",       "UnsqueezeV3", "While"};
  return !kFree.contains(node.type);
}

double estimateKernelUs(const Work& work, const Soc& soc) {
  // The start of a small vector kernel in published profiles, and the rates that MatMul reaches.
  constexpr double kStartUs = 1.4;
  constexpr double kBytesPerUs = 1'303'000;
  constexpr double kFlopsPerCycle = 0.857 * 8192;
  const double flopsPerUs =
      kFlopsPerCycle * static_cast<double>(std::max<int64_t>(1, soc.cube.cores * soc.mhz));
  return kStartUs + std::hypot(work.flops / flopsPerUs, work.bytes / kBytesPerUs);
}

}  // namespace tilescope
