#include "api/stages.h"

#include <nlohmann/json.hpp>

#include "analysis/stages.h"

namespace tilescope::api {

Result<StagesResult> stages(Services& /*services*/, const StagesRequest& request,
                            const Monitor& monitor) {
  StagesResult result{TS_TRY(traceStages(request.folder, request.node, monitor.stop))};
  if (!request.node.empty()) result.verdict = result.history.verdict(request.node);
  if (!result.history.folder.advice.empty())
    result.warnings.push_back(result.history.folder.advice);
  return result;
}

std::string jsonOf(const StagesResult& result) { return prettyJson(result.history); }

}  // namespace tilescope::api
