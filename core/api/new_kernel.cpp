#include "api/new_kernel.h"

#include <nlohmann/json.hpp>

#include "manifest/manifest.h"

namespace tilescope::api {

Result<NewKernelResult> newKernel(Services& /*services*/, const NewKernelRequest& request,
                                  const Monitor& /*monitor*/) {
  return NewKernelResult{TS_TRY(writeNewKernel(request.folder))};
}

std::string jsonOf(const NewKernelResult& result) {
  return prettyJson({{"manifest", result.manifest.string()}});
}

}  // namespace tilescope::api
