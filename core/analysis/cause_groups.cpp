#include "analysis/cause_groups.h"

namespace tilescope {
namespace {

/// Exporters tell the nodes of one type in one layer apart by a number at the end, which goes too.
std::string patternOf(std::string_view name) {
  const size_t last = name.find_last_not_of("0123456789");
  if (last != std::string_view::npos && last + 1 < name.size() && name[last] == '_')
    name = name.substr(0, last);
  std::string pattern;
  for (const char c : name) {
    const bool isDigit = c >= '0' && c <= '9';
    if (!isDigit || !pattern.ends_with('*')) pattern += isDigit ? '*' : c;
  }
  return pattern;
}

}  // namespace

std::vector<CauseGroup> groupCauses(const Analysis& analysis, const std::vector<CauseId>& causes) {
  std::vector<CauseGroup> groups;
  std::map<std::tuple<Cause::Kind, std::string, std::string>, size_t> places;
  for (const CauseId id : causes) {
    const Cause& cause = analysis.causes().all()[id];
    const std::string pattern =
        cause.kind == Cause::Kind::FreeDimension ? cause.name : patternOf(cause.name);
    const auto [place, isNew] = places.try_emplace(
        {cause.kind, analysis.graph().nodes[cause.node].type, pattern}, groups.size());
    if (isNew) groups.push_back({pattern});
    groups[place->second].causes.push_back(id);
  }
  return groups;
}

Message describe(const CauseGroup& group, const Analysis& analysis) {
  const Message first = analysis.causes().all()[group.causes.front()].description();
  return group.causes.size() == 1
             ? first
             : Message("{}, as at {} more like it", first, group.causes.size() - 1);
}

}  // namespace tilescope
