// What recording and replaying calls cost. Exits with 1 if a target is missed.

#include "support/probe_kernels.h"
#include "timeline/verdict.h"
#include "timing.h"

namespace tilescope {
namespace {

const timeline::Chip kChip{"Ascend910B1", 48, 24, 1850, 192 << 20};

bool recordsCheaply(ProbeKernels& kernels, std::string_view what, const AddProbe& probe) {
  return compareTimes(
      fmt::format("{}: recorded and replayed, over a plain run", what),
      {[&] { kernels.run(probe, false); },
       [&] { timeline::estimateFrom(kernels.run(probe).recording->record(), {kChip}); }},
      1.5);
}

bool scalesWithTheCalls(ProbeKernels& kernels) {
  const auto runOf = [&](int64_t elements) {
    return [&kernels, elements] {
      timeline::estimateFrom(
          kernels.run(AddProbe{.elements = elements, .tile = 128}).recording->record(), {kChip});
    };
  };
  return compareTimes("320,000 calls over 32,000, run, recorded and replayed",
                      {runOf(1'024'000), runOf(10'240'000)}, 12);
}

}  // namespace
}  // namespace tilescope

int main() {
  using namespace tilescope;
  ProbeKernels kernels;
  const std::array met = {
      recordsCheaply(kernels, "Tiles of 16 KiB", {.elements = 1 << 22}),
      recordsCheaply(kernels, "Tiles of 256 B", {.tile = 128}),
      recordsCheaply(kernels, "Tiles of 32 B", {.elements = 1 << 18, .tile = 16}),
      recordsCheaply(kernels, "A scalar loop", {.elements = 1 << 18, .usesScalars = 1}),
      scalesWithTheCalls(kernels)};
  return std::ranges::count(met, false) == 0 ? 0 : 1;
}
