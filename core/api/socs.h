#pragma once

#include "api/services.h"

namespace tilescope::api {

struct SocsRequest {
  /// If this is a platform file, only its chip is listed.
  std::string soc;
};

struct SocsResult {
  std::vector<Soc> socs;
};

/// Lists the chips that tilings can be planned for.
Result<SocsResult> socs(Services& services, const SocsRequest& request,
                        const Monitor& monitor = {});
std::string jsonOf(const SocsResult& result);

}  // namespace tilescope::api
