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

Result<Analysis> applyBeside(const Analysis& analysis, const Graph& other, const SettingsEdit& both,
                             const SettingsEdit& own) {
  Settings settings = analysis.settings();
  TS_TRY(both(settings));
  dropSettingsOf(other, analysis.graph(), settings);
  TS_TRY(own(settings));
  return analysis.with(std::move(settings));
}

}  // namespace tilescope
