#include "session/gear_advice.h"

#include "import/request_table.h"

namespace tilescope {

Result<GearAdvice> adviseGears(const GearOrder& order, const std::optional<Analysis>& model) {
  Binding given;
  for (const std::string& cap : order.caps) TS_TRY(given.addDim(cap));
  std::map<std::string, int64_t> caps;
  for (const auto& [name, range] : given.dims) caps[name] = range.max >= 0 ? range.max : INT64_MAX;
  std::vector<std::string> columns = order.columns;
  if (model && order.columns.empty()) {
    for (const InputDim& dim : model->shapes().inputs.namedDims()) {
      if (!dim.range.isFixed()) columns.push_back(dim.name);
    }
  }
  GearAdvice advice;
  advice.plan =
      TS_TRY(planGears(TS_TRY(readRequestTable(order.requests, columns)), order.budget, caps));
  advice.atcFlags = model ? TS_TRY(gearFlags(advice.plan, model->graph(), model->shapes().inputs))
                          : gearFlags(advice.plan);
  return advice;
}

}  // namespace tilescope
