#include <tilescope/backend_abi.h>

extern "C" TS_EXPORT void scale_reference(const TsBlock* block) {
  const int64_t elements = *static_cast<const int64_t*>(block->tiling);
  const auto* x = static_cast<const float*>(block->tensors[0]);
  auto* y = static_cast<float*>(block->tensors[1]);
  for (int64_t i = 0; i < elements; ++i) y[i] = 2 * x[i];
}
