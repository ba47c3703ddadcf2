#include <algorithm>
#include <cmath>

#include "kernels/bincount/record.h"
#include "op/operator.h"

namespace tilescope::bincount {
namespace {

template <typename Element, typename Sum>
void count(std::span<HostTensor> tensors) {
  const auto array = tensors[kArray].as<int32_t>();
  const auto weights = tensors[kWeights].as<Element>();
  std::vector<Sum> sums(tensors[kBins].spec().elements);
  for (size_t i = 0; i < array.size(); ++i) {
    if (array[i] < 0 || array[i] >= std::ssize(sums)) {
      ++tensors[kSkipped].as<int64_t>().front();
    } else {
      sums[array[i]] += weights.empty() ? 1 : static_cast<Sum>(weights[i]);
    }
  }
  std::ranges::transform(sums, tensors[kBins].as<Element>().begin(),
                         [](Sum sum) { return static_cast<Element>(sum); });
}

class BincountReference final : public Reference {
 public:
  void makeInputs(const Workload& work, std::span<HostTensor> tensors) const override {
    ValueSource source(work);
    const auto array = tensors[kArray].as<int32_t>();
    const int64_t bins = tensors[kBins].spec().elements;
    for (int64_t i = 0; i < std::ssize(array); ++i) {
      array[i] = static_cast<int32_t>(source.draw(i, std::ssize(array), bins));
    }
    // Small multiples of a power of two, of both signs, add up exactly in any order.
    const double unit = work.type == DataType::Float32 ? 0.25 : 1;
    for (int64_t i = 0; i < tensors[kWeights].spec().elements; ++i) {
      tensors[kWeights].set(i, (static_cast<double>(source.bits() % 17) - 8) * unit);
    }
  }

  void computeOutputs(const Workload& work, const Config& /*config*/,
                      std::span<HostTensor> tensors) const override {
    // Unsigned, so that a sum that overflows wraps as the kernels' does.
    if (work.type == DataType::Int64) return count<int64_t, uint64_t>(tensors);
    if (work.type == DataType::Int32) return count<int32_t, uint32_t>(tensors);
    count<float, double>(tensors);
  }

  /// No order of additions is fixed for the bins' own type, so only exact sums must be equal.
  std::vector<double> tolerance(const Workload& work, const Config& /*config*/,
                                std::span<const HostTensor> tensors, size_t output,
                                bool /*keepsOrder*/) const override {
    if (output != kBins || work.type != DataType::Float32) return {};
    const auto array = tensors[kArray].as<int32_t>();
    const auto weights = tensors[kWeights].as<float>();
    const double unit = weights.empty() ? 1 : 0.25;
    std::vector<double> counts(tensors[kBins].spec().elements);
    std::vector<double> limits(counts.size());
    bool isOnGrid = true;
    for (size_t i = 0; i < array.size(); ++i) {
      if (array[i] < 0 || array[i] >= std::ssize(counts)) continue;
      const double units = weights.empty() ? 1 : std::abs(weights[i]) / unit;
      isOnGrid &= units == std::floor(units);
      counts[array[i]] += 1;
      limits[array[i]] += units;
    }
    for (size_t bin = 0; bin < limits.size(); ++bin) {
      const bool isExact = isOnGrid && limits[bin] <= 0x1p24;
      limits[bin] *= isExact ? 0 : unit * 0x1p-24 * (counts[bin] + 1);
    }
    return limits;
  }
};

}  // namespace

std::shared_ptr<const Reference> makeReference() { return std::make_shared<BincountReference>(); }

}  // namespace tilescope::bincount
