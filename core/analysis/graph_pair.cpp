#include "analysis/graph_pair.h"

namespace tilescope {
namespace {

/// Drops the settings that only `other` can take. One that neither can stays, to be reported.
void dropSettingsOf(const Graph& other, const Graph& own, Settings& settings) {
  const auto isOthersNode = [&](const std::string& name) {
    return !own.findNode(name) && other.findNode(name);
  };
  const auto isOthersDimension = [&](const std::string& name) {
    return !hasDimension(own, name) && hasDimension(other, name);
  };
  std::erase_if(settings.binding.dims,
                [&](const auto& dim) { return isOthersDimension(dim.first); });
  std::erase_if(settings.binding.inputs,
                [&](const auto& input) { return isOthersNode(input.first); });
  Assumptions& assumptions = settings.assumptions;
  std::erase_if(assumptions.forcedNodes, isOthersNode);
  std::erase_if(assumptions.engines,
                [&](const auto& engine) { return isOthersNode(engine.first); });
  std::erase_if(assumptions.removedCauses, [&](const std::string& key) {
    const std::string name = key.substr(key.find(':') + 1);
    return key.starts_with("dim:") ? isOthersDimension(name) : isOthersNode(name);
  });
}

}  // namespace

Result<std::pair<Analysis, Analysis>> applyToPair(const Analysis& first, const Analysis& second,
                                                  const SettingsEdit& both,
                                                  const SettingsEdit& secondOnly) {
  Settings before = first.settings();
  TS_TRY(both(before));
  dropSettingsOf(second.graph(), first.graph(), before);
  Settings after = second.settings();
  TS_TRY(both(after));
  dropSettingsOf(first.graph(), second.graph(), after);
  TS_TRY(secondOnly(after));
  Analysis left = TS_TRY(first.with(std::move(before)));
  return std::pair(std::move(left), TS_TRY(second.with(std::move(after))));
}

}  // namespace tilescope
