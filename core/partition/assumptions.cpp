#include "partition/assumptions.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tilescope {
namespace {

constexpr std::string_view kBuiltinTraits =
#include "operator_traits.json.inc"
    ;

Status readTraits(const Json& json, OperatorTraits& traits) {
  for (const auto& [field, value] : json.get_ref<const Json::object_t&>()) {
    if (field == "ge_type") {
      traits.geType = value;
    } else if (field == "data_dependent") {
      traits.isDataDependent = value;
    } else if (field == "value_inputs") {
      traits.valueInputs = integersOf(value);
    } else if (field == "shape_value_inputs") {
      traits.shapeValueInputs = integersOf(value);
    } else if (field == "opsets") {
      traits.opsets = integersOf(value);
      if (traits.opsets.size() != 2) return fail(Errc::BadJson, "write opsets as [first, last]");
    } else if (field == "ge_nodes") {
      traits.geNodes = static_cast<int32_t>(std::clamp<int64_t>(integerOf(value), 1, 1000));
    } else if (field == "host") {
      traits.runsOnHost = value;
    } else {
      return fail(Errc::BadJson,
                  "'{}' is not ge_type, ge_nodes, opsets, data_dependent, value_inputs, "
                  "shape_value_inputs or host",
                  field);
    }
  }
  return {};
}

}  // namespace

const TraitTable& TraitTable::builtin() {
  static const TraitTable kTable = [] {
    TraitTable table;
    std::ignore = table.extend(Json::parse(kBuiltinTraits));
    return table;
  }();
  return kTable;
}

Status TraitTable::extend(const Json& json) try {
  for (const auto& [section, types] : json.get_ref<const Json::object_t&>()) {
    if (section != "onnx" && section != "ge") {
      return fail(Errc::BadJson, "operator traits go under \"onnx\" or \"ge\", not '{}'", section);
    }
    for (const auto& [type, traits] : types.get_ref<const Json::object_t&>()) {
      const Status read = readTraits(traits, (section == "onnx" ? onnx_ : ge_)[type]);
      if (!read) return failIn(type, read.error());
    }
  }
  return {};
} catch (const Json::exception& problem) {
  return badJson(problem);
}

const OperatorTraits& TraitTable::of(const Graph& graph, const Node& node) const {
  static const OperatorTraits kOrdinary;
  const auto& table = graph.isOnnx() ? onnx_ : ge_;
  auto found = node.domain.empty() ? table.end() : table.find(node.domain + ":" + node.type);
  if (found == table.end()) found = table.find(node.type);
  return found != table.end() ? found->second : kOrdinary;
}

void Assumptions::toggleHost(const std::string& node, bool runsOnHost) {
  if (engines.erase(node) == 0) engines[node] = runsOnHost ? kHostEngine : "AIcoreEngine";
}

}  // namespace tilescope
