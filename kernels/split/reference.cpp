#include <algorithm>

#include "base/arithmetic.h"
#include "op/operator.h"

namespace tilescope::split {
namespace {

class SplitReference final : public Reference {
 public:
  void makeInputs(const Workload& work, std::span<HostTensor> tensors) const override {
    ValueSource(work).fillWithBits(tensors[0]);
  }

  void computeOutputs(const Workload& work, const Config& /*config*/,
                      std::span<HostTensor> tensors) const override {
    const int64_t rows =
        saturatingProduct(std::span(work.shape).first(work.arguments.at("axis")[0]));
    const std::byte* source = tensors[0].bytes().data();
    for (int64_t row = 0; row < rows; ++row) {
      for (HostTensor& output : tensors.subspan(1)) {
        const int64_t width = std::ssize(output.bytes()) / rows;
        std::copy_n(source, width, output.bytes().begin() + row * width);
        source += width;
      }
    }
  }
};

}  // namespace

std::shared_ptr<const Reference> makeReference() { return std::make_shared<SplitReference>(); }

}  // namespace tilescope::split
