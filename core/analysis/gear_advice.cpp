#include "analysis/gear_advice.h"

#include <algorithm>

#include "analysis/gear_fitting.h"
#include "analysis/gears.h"
#include "base/text.h"
#include "import/request_table.h"

namespace tilescope {
namespace {

struct ColumnChoice {
  std::vector<std::string> plain;
  std::map<std::string, std::string> ofDimension;

  explicit ColumnChoice(const std::vector<std::string>& entries) {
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

Result<std::vector<std::string>> columnsToRead(const GearOptions& options,
                                               const std::optional<Analysis>& model) {
  const ColumnChoice given(options.columns);
  std::vector<std::string> columns = given.plain;
  if (!model && !given.ofDimension.empty())
    return fail(Errc::BadBinding, "a column can stand for a dimension only with {}",
                RequestField{"model"});
  if (!model) return columns;
  const ColumnMatch match = TS_TRY(matchColumns(options, *model));
  if (const auto* lacking = match.unmatched(); lacking != nullptr && columns.empty()) {
    return fail(Errc::BadCsv, "{}: none of the columns {} is named as {}; say which it is with {}",
                options.requests.string(), join(match.columns, ", "), lacking->place,
                Message("{} {}", RequestField{"columns"}, shellWord(lacking->name + "=COLUMN")));
  }
  for (const ColumnMatch::Dimension& dimension : match.dimensions) {
    const bool isWanted = given.plain.empty() || given.ofDimension.contains(dimension.name);
    if (isWanted && std::ranges::count(columns, dimension.column) == 0)
      columns.push_back(dimension.column);
  }
  return columns;
}

Status addMultiples(const std::vector<std::string>& settings, const Requests& requests,
                    GearRules& rules) {
  for (const std::string_view setting : settings) {
    const size_t sign = setting.rfind('=');
    const int64_t multiple = parseInteger(setting.substr(sign + 1)).value_or(0);
    if (multiple < 1 || multiple > INT32_MAX)
      return fail(Errc::BadBudget, "write a multiple as 32 or NAME=32, not '{}'", setting);
    if (sign != std::string::npos) {
      rules.multiples[lowerCase(trim(setting.substr(0, sign)))] = multiple;
      continue;
    }
    for (size_t column = 0; column < requests.dims.size(); ++column) {
      const std::string& name = requests.dims[column];
      const auto differs = [&](const auto& row) {
        return row.first[column] != requests.counts.begin()->first[column];
      };
      const bool isMeant = requests.dims.size() == 1 ||
                           (!namesBatch(name) && std::ranges::any_of(requests.counts, differs));
      if (isMeant && !rules.ties.contains(name)) rules.multiples.try_emplace(name, multiple);
    }
  }
  return {};
}

}  // namespace

const ColumnMatch::Dimension* ColumnMatch::unmatched() const {
  const auto found = std::ranges::find(dimensions, "", &Dimension::column);
  return found != dimensions.end() ? &*found : nullptr;
}

Result<ColumnMatch> matchColumns(const GearOptions& options, const Analysis& model) {
  ColumnMatch match{TS_TRY(readRequestColumns(options.requests))};
  const auto aliases = ColumnChoice(options.columns).ofDimension;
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
      // Its name says how it follows from the others.
      if (dim.formula && !hasAlias && column == match.columns.end()) continue;
      if (hasAlias && column == match.columns.end()) {
        return fail(Errc::BadCsv, "there is no column '{}'; there are: {}", wanted,
                    join(match.columns, ", "));
      }
      match.dimensions.push_back(
          {dim.name, model.graph().nodes[input.node].name + "[" + std::to_string(axis) + "]",
           column != match.columns.end() ? *column : ""});
    }
  }
  for (const auto& [name, column] : aliases) {
    if (std::ranges::count(names, name) == 0)
      return fail(Errc::BadBinding, "the model has no free dimension '{}'{}", name,
                  suggestionFor(name, names));
  }
  return match;
}

Result<GearAdvice> adviseGears(const GearOptions& options, const std::optional<Analysis>& model,
                               const AtcTarget& target, const std::stop_token& stop) {
  Binding caps;
  for (const std::string& cap : options.caps) TS_TRY(caps.addDim(cap));
  const Requests requests =
      TS_TRY(readRequestTable(options.requests, TS_TRY(columnsToRead(options, model))));
  std::optional<GearedModel> geared;
  if (model)
    geared = TS_TRY(
        GearedModel::match(*model, requests.dims, ColumnChoice(options.columns).ofDimension));

  GearRules rules;
  for (const auto& [name, range] : caps.dims)
    rules.caps[lowerCase(name)] = range.max >= 0 ? range.max : INT64_MAX;
  if (geared) rules.ties = geared->findTies(requests);
  if (rules.ties.empty()) rules.ties = findSums(requests);
  TS_TRY(addMultiples(options.multiples, requests, rules));

  GearAdvice advice{.requests = requests.counts};
  if (!geared) {
    advice.plan = TS_TRY(planGears(requests, options.budget, rules));
    advice.atcFlags = gearFlags(advice.plan);
    return advice;
  }
  advice.plan = TS_TRY(fitGears(*geared, requests, options.budget, std::move(rules), stop));
  std::ranges::move(findParserProblems(*model), std::back_inserter(advice.plan.warnings));
  advice.atcFlags = TS_TRY(geared->flagsFor(advice.plan.gears));
  advice.command = makeAtcCommand(*model, target, advice.atcFlags);
  return advice;
}

}  // namespace tilescope
