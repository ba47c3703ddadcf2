#pragma once

#include "ascend/cann.h"
#include "base/backend_abi.h"

namespace tilescope::ascend {

/// CANN's profiler, from inside the process, so that the warm-ups stay out of the profile.
class Profiler {
 public:
  Profiler(const Cann& cann, int32_t device) : cann_(cann), device_(device) {}

  Status take(TsProfileStep step, const std::string& folder);

 private:
  Status open(const std::string& folder);
  Status close(const std::string& folder);

  const Cann& cann_;
  uint32_t device_;
  Handle config_ = nullptr;

  Function<int(const char*, size_t)> init_{"aclprofInit"};
  Function<Handle(uint32_t*, uint32_t, int, const void*, uint64_t)> createConfig_{
      "aclprofCreateConfig"};
  Function<int(Handle)> start_{"aclprofStart"};
  Function<int(Handle)> stop_{"aclprofStop"};
  Function<int(Handle)> destroyConfig_{"aclprofDestroyConfig"};
  Function<int()> finalize_{"aclprofFinalize"};
};

}  // namespace tilescope::ascend
