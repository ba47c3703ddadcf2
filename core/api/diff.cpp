#include "api/diff.h"

#include <nlohmann/json.hpp>

#include "analysis/compare.h"
#include "analysis/graph_pair.h"
#include "api/internal/sources.h"
#include "report/json.h"

namespace tilescope::api {

Result<DiffResult> diff(Services& services, const DiffRequest& request, const Monitor& monitor) {
  // The changes wait until both graphs are known, since each may name what only one of them has.
  const auto openUnchanged = [&](Source source) {
    source.changes = {};
    return openGraph(services, source, monitor);
  };
  const auto editBy = [](const SettingChanges& changes) -> SettingsEdit {
    return std::bind_front(applyChanges, changes);
  };
  const Analysis first = TS_TRY(openUnchanged(request.before));
  const Analysis second = request.after.path.empty() ? first : TS_TRY(openUnchanged(request.after));
  const SettingsEdit both = editBy(request.both);
  const Analysis before =
      TS_TRY(applyBeside(first, second.graph(), both, editBy(request.before.changes)));
  const Analysis after =
      TS_TRY(applyBeside(second, first.graph(), both, editBy(request.after.changes)));

  DiffResult result{before, after, diffPartitions(before, after)};
  for (const Analysis* side : {&before, &after}) {
    if (const auto& failure = side->partition().failure)
      result.warnings.emplace_back("no cuts are compared: {}", failure->message);
  }
  result.passes = !request.failsOnChange || result.diff.empty();
  return result;
}

std::string jsonOf(const DiffResult& result) {
  return prettyJson(diffJson(result.before, result.after, result.diff));
}

}  // namespace tilescope::api
