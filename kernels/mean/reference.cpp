#include "base/half.h"
#include "op/operator.h"

namespace tilescope::mean {
namespace {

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

  void computeOutputs(const Workload& /*work*/, const Config& config,
                      std::span<HostTensor> tensors) const override {
    const bool inFloat16 = config.choice("acc_type") == "float16";
    const auto round = [&](float x) { return inFloat16 ? float16ToFloat(floatToFloat16(x)) : x; };
    const int64_t rows = tensors[1].spec().elements;
    const int64_t n = tensors[0].spec().elements / rows;
    std::vector<float> sums(n);
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t i = 0; i < n; ++i) sums[i] = static_cast<float>(tensors[0].at(row * n + i));
      // Adjacent pairs, level by level; an odd last element moves up unchanged.
      for (int64_t count = n; count > 1; count = (count + 1) / 2) {
        for (int64_t i = 0; i < count; i += 2) {
          sums[i / 2] = i + 1 < count ? round(sums[i] + sums[i + 1]) : sums[i];
        }
      }
      tensors[1].set(row, round(sums[0] * round(1.0F / static_cast<float>(n))));
    }
  }
};

}  // namespace

std::shared_ptr<const Reference> makeReference() { return std::make_shared<MeanReference>(); }

}  // namespace tilescope::mean
