#include "session/gear_advice.h"

#include <algorithm>

#include "base/text.h"
#include "import/request_table.h"

namespace tilescope {
namespace {

struct ColumnOrder {
  std::vector<std::string> plain;
  std::map<std::string, std::string> ofDimension;

  explicit ColumnOrder(const std::vector<std::string>& entries) {
    for (const std::string_view entry : entries) {
      const size_t sign = entry.rfind('=');
      if (sign == std::string::npos) {
        plain.emplace_back(entry);
      } else {
        ofDimension[std::string(trim(entry.substr(0, sign)))] = trim(entry.substr(sign + 1));
      }
    }
  }
};

Result<std::vector<std::string>> columnsToRead(const GearOrder& order,
                                               const std::optional<Analysis>& model) {
  const ColumnOrder given(order.columns);
  std::vector<std::string> columns = given.plain;
  if (!model && !given.ofDimension.empty())
    return fail("bad_binding", "a column can stand for a dimension only with --model");
  if (!model) return columns;
  const ColumnMatch match = TS_TRY(matchColumns(order, *model));
  if (const auto* lacking = match.unmatched(); lacking != nullptr && columns.empty()) {
    return fail("bad_csv", "{}: none of the columns {} is named as {}; say which it is with {}",
                order.requests.string(), join(match.columns, ", "), lacking->place,
                "--columns " + shellWord(lacking->name + "=COLUMN"));
  }
  for (const ColumnMatch::Dimension& dimension : match.dimensions) {
    const bool isWanted = given.plain.empty() || given.ofDimension.contains(dimension.name);
    if (isWanted && std::ranges::count(columns, dimension.column) == 0)
      columns.push_back(dimension.column);
  }
  return columns;
}

}  // namespace

const ColumnMatch::Dimension* ColumnMatch::unmatched() const {
  const auto found = std::ranges::find(dimensions, "", &Dimension::column);
  return found != dimensions.end() ? &*found : nullptr;
}

Result<ColumnMatch> matchColumns(const GearOrder& order, const Analysis& model) {
  ColumnMatch match{TS_TRY(readRequestColumns(order.requests))};
  const auto aliases = ColumnOrder(order.columns).ofDimension;
  std::vector<std::string> names;
  for (const BoundInput& input : model.shapes().inputs.inputs) {
    for (size_t axis = 0; input.dims && axis < input.dims->size(); ++axis) {
      const InputDim& dim = (*input.dims)[axis];
      if (dim.range.isFixed() || std::ranges::count(names, dim.name) > 0) continue;
      names.push_back(dim.name);
      const bool hasAlias = aliases.contains(dim.name);
      const std::string& wanted = hasAlias ? aliases.at(dim.name) : dim.name;
      const auto column = std::ranges::find_if(
          match.columns, [&](const std::string& each) { return equalsIgnoringCase(each, wanted); });
      if (hasAlias && column == match.columns.end()) {
        return fail("bad_csv", "there is no column '{}'; there are: {}", wanted,
                    join(match.columns, ", "));
      }
      match.dimensions.push_back(
          {dim.name, model.graph().nodes[input.node].name + "[" + std::to_string(axis) + "]",
           column != match.columns.end() ? *column : ""});
    }
  }
  for (const auto& [name, column] : aliases) {
    if (std::ranges::count(names, name) == 0)
      return fail("bad_binding", "the model has no free dimension '{}'{}", name,
                  suggestionFor(name, names));
  }
  return match;
}

Result<GearAdvice> adviseGears(const GearOrder& order, const std::optional<Analysis>& model) {
  Binding given;
  for (const std::string& cap : order.caps) TS_TRY(given.addDim(cap));
  std::map<std::string, int64_t> caps;
  for (const auto& [name, range] : given.dims) caps[name] = range.max >= 0 ? range.max : INT64_MAX;
  const std::vector<std::string> columns = TS_TRY(columnsToRead(order, model));
  GearAdvice advice;
  advice.plan =
      TS_TRY(planGears(TS_TRY(readRequestTable(order.requests, columns)), order.budget, caps));
  advice.atcFlags = model ? TS_TRY(gearFlags(advice.plan, model->graph(), model->shapes().inputs,
                                             ColumnOrder(order.columns).ofDimension))
                          : gearFlags(advice.plan);
  return advice;
}

}  // namespace tilescope
