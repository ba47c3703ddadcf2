#include <algorithm>

#include "op/operator.h"

namespace tilescope::broadcast {
namespace {

class BroadcastReference final : public Reference {
 public:
  void makeInputs(const Workload& work, std::span<HostTensor> tensors) const override {
    ValueSource(work).fillWithBits(tensors[0]);
  }

  void computeOutputs(const Workload& work, const Config& /*config*/,
                      std::span<HostTensor> tensors) const override {
    const auto& out = work.arguments.at("to");
    const int64_t size = bytesOf(work.type);
    for (int64_t target = 0; target < tensors[1].spec().elements; ++target) {
      int64_t source = 0;
      for (int64_t axis = std::ssize(out) - 1, rest = target, stride = 1; axis >= 0; --axis) {
        if (work.shape[axis] != 1) source += rest % out[axis] * stride;
        rest /= out[axis];
        stride *= work.shape[axis];
      }
      std::copy_n(&tensors[0].bytes()[source * size], size, &tensors[1].bytes()[target * size]);
    }
  }
};

}  // namespace

std::shared_ptr<const Reference> makeReference() { return std::make_shared<BroadcastReference>(); }

}  // namespace tilescope::broadcast
