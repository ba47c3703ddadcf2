#include "graph/rules/table.h"

#include "base/text.h"

namespace tilescope::rules {
namespace {

std::string keyOf(std::string_view domain, std::string_view type) {
  return domain.empty() ? std::string(type) : std::string(domain).append(":").append(type);
}

RuleTable makeTable() {
  RuleTable table;
  for (const auto addFamily :
       {addElementwiseRules, addCreationRules, addReshapingRules, addSlicingRules, addIndexingRules,
        addReductionRules, addWindowRules, addSamplingRules, addLinearRules, addSequenceRules,
        addControlFlowRules, addMicrosoftRules}) {
    table.setDomain("");
    addFamily(table);
  }
  return table;
}

}  // namespace

void RuleTable::add(std::string_view types, const ShapeRule& infer, OutputType type) {
  for (const std::string_view name : splitAt(types, " ")) {
    rules_[keyOf(domain_, name)] = {infer, type};
  }
}

const Rule* RuleTable::find(std::string_view domain, std::string_view type) const {
  auto found = rules_.find(keyOf(domain, type));
  if (found == rules_.end()) found = rules_.find(keyOf(kAnyDomain, type));
  return found != rules_.end() ? &found->second : nullptr;
}

const RuleTable& onnxRules() {
  static const RuleTable kTable = makeTable();
  return kTable;
}

}  // namespace tilescope::rules
