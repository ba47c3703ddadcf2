#pragma once

#include <map>
#include <span>

#include "op/host_tensor.h"
#include "op/user_kernel.h"

namespace tilescope {

/// Runs the kernel's Python reference, and fills each of `wanted` with what it returns. `tensors`
/// holds the inputs, and `names` is a JSON object of the other values that it may ask for.
Status runScriptReference(const UserKernel& kernel, const std::string& names,
                          std::span<const HostTensor> tensors, std::span<HostTensor* const> wanted);

}  // namespace tilescope
