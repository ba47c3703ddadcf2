#include <algorithm>
#include <cmath>

#include "base/half.h"
#include "op/operator.h"

namespace tilescope::mean {
namespace {

/// Where each index of the reduced axes, or of the kept ones, lies in the input.
std::vector<int64_t> offsetsOf(const Workload& work, bool ofReduced) {
  const auto& axes = work.arguments.at("axes");
  std::vector<int64_t> offsets = {0};
  for (int64_t axis = std::ssize(work.shape) - 1, stride = 1; axis >= 0; --axis) {
    if ((std::ranges::count(axes, axis) > 0) == ofReduced) {
      const size_t inner = offsets.size();
      offsets.resize(inner * work.shape[axis]);
      for (size_t i = inner; i < offsets.size(); ++i) offsets[i] = offsets[i - inner] + stride;
    }
    stride *= work.shape[axis];
  }
  return offsets;
}

bool sumsInFloat16(const Config& config) {
  return config.values.contains("acc_type") && config.choice("acc_type") == "float16";
}

class MeanReference final : public Reference {
 public:
  void makeInputs(const Workload& work, std::span<HostTensor> tensors) const override {
    // All 24 bits of a float32 vary, so that any other order of additions shows.
    constexpr int64_t kLevels = int64_t{1} << 24;
    ValueSource source(work);
    const int64_t count = tensors[0].spec().elements;
    for (int64_t i = 0; i < count; ++i) {
      tensors[0].set(i, static_cast<double>(source.draw(i, count, kLevels)) * 2 / kLevels - 1);
    }
  }

  void computeOutputs(const Workload& work, const Config& config,
                      std::span<HostTensor> tensors) const override {
    if (tensors[1].spec().elements == 0) return;
    const bool inFloat16 = sumsInFloat16(config);
    const auto round = [&](float x) { return inFloat16 ? float16ToFloat(floatToFloat16(x)) : x; };
    const std::vector<int64_t> rows = offsetsOf(work, false);
    const std::vector<int64_t> columns = offsetsOf(work, true);
    const int64_t n = std::ssize(columns);
    std::vector<float> sums(n);
    for (int64_t row = 0; row < std::ssize(rows); ++row) {
      for (int64_t i = 0; i < n; ++i) {
        sums[i] = static_cast<float>(tensors[0].at(rows[row] + columns[i]));
      }
      // Adjacent pairs, level by level; an odd last element moves up unchanged.
      for (int64_t count = n; count > 1; count = (count + 1) / 2) {
        for (int64_t i = 0; i < count; i += 2) {
          sums[i / 2] = i + 1 < count ? round(sums[i] + sums[i + 1]) : sums[i];
        }
      }
      tensors[1].set(row, round(sums[0] * round(1.0F / static_cast<float>(n))));
    }
  }

  Config decisive(const Config& config) const override {
    return {{{"acc_type", sumsInFloat16(config) ? "float16" : "float32"}}};
  }

  /// Two trees in the accumulator's type, a run of float32 additions, and the last rounding.
  std::vector<double> tolerance(const Workload& work, const Config& config,
                                std::span<const HostTensor> tensors, size_t /*output*/,
                                bool keepsOrder) const override {
    std::vector<double> limits(tensors[1].spec().elements);
    if (keepsOrder || limits.empty()) return limits;
    const std::vector<int64_t> rows = offsetsOf(work, false);
    const std::vector<int64_t> columns = offsetsOf(work, true);
    const auto n = static_cast<double>(columns.size());
    const double perLevel = sumsInFloat16(config) ? 0x1p-11 : 0x1p-24;
    const double share = 2 * (std::log2(n) + 1) * perLevel + 4 * std::sqrt(n) * 0x1p-24;
    const bool isHalf = work.type == DataType::Float16;
    const double lastPlace = work.type == DataType::Float32 ? 0x1p-23 : isHalf ? 0x1p-10 : 0x1p-7;
    for (int64_t row = 0; row < std::ssize(rows); ++row) {
      double magnitude = 0;
      for (const int64_t column : columns) magnitude += std::abs(tensors[0].at(rows[row] + column));
      limits[row] = share * magnitude / n +
                    std::max(lastPlace * std::abs(tensors[1].at(row)), isHalf ? 0x1p-24 : 0x1p-126);
    }
    return limits;
  }
};

}  // namespace

std::shared_ptr<const Reference> makeReference() { return std::make_shared<MeanReference>(); }

}  // namespace tilescope::mean
