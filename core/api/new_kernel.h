#pragma once

#include "api/services.h"

namespace tilescope::api {

struct NewKernelRequest {
  /// The folder to make, after which the kernel is named.
  std::filesystem::path folder;
};

struct NewKernelResult {
  std::filesystem::path manifest;
};

/// Writes a working kernel and its manifest, to start from.
Result<NewKernelResult> newKernel(Services& services, const NewKernelRequest& request,
                                  const Monitor& monitor = {});
std::string jsonOf(const NewKernelResult& result);

}  // namespace tilescope::api
