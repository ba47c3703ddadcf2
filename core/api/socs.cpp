#include "api/socs.h"

#include <nlohmann/json.hpp>

namespace tilescope::api {

Result<SocsResult> socs(Services& /*services*/, const SocsRequest& request,
                        const Monitor& /*monitor*/) {
  if (!isPlatformFile(request.soc)) return SocsResult{knownSocs()};
  return SocsResult{std::vector(1, TS_TRY(findSoc(request.soc)))};
}

std::string jsonOf(const SocsResult& result) {
  Json list = Json::array();
  for (const Soc& soc : result.socs) {
    list.push_back({{"name", soc.name},
                    {"family", soc.family},
                    {"npu_arch", soc.architecture},
                    {"cores", soc.cores},
                    {"ub_bytes", soc.ubBytes},
                    {"cube_cores", soc.cube.cores}});
  }
  return prettyJson({{"default", kDefaultSoc}, {"socs", list}});
}

}  // namespace tilescope::api
