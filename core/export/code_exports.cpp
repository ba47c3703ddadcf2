#include "export/code_exports.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.h"

namespace tilescope {
namespace {

/// Each member's values, as exact as JSON can hold them.
Json membersOf(const Plan& plan) {
  Json members = Json::object();
  const uint8_t* next = plan.launch.tiling.data();
  for (const RecordField& field : plan.record) {
    HostTensor values({field.name, field.type, std::max<int64_t>(field.count, 1)});
    std::memcpy(values.bytes().data(), next, values.bytes().size());
    next += values.bytes().size();
    Json list = Json::array();
    for (int64_t i = 0; i < values.spec().elements; ++i) {
      list.push_back(isFloating(field.type)           ? Json(values.at(i))
                     : field.type == DataType::Int64  ? Json(values.as<int64_t>()[i])
                     : field.type == DataType::UInt64 ? Json(values.as<uint64_t>()[i])
                                                      : Json(static_cast<int64_t>(values.at(i))));
    }
    members[field.name] = field.count > 0 ? list : list.front();
  }
  return members;
}

std::string identifierOf(std::string_view name) {
  std::string identifier(name);
  std::ranges::replace_if(
      identifier, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return identifier;
}

/// A name for a member of a struct. One that the language or <cstdint> has taken gains an
/// underscore, and so does one that an earlier member has.
std::string memberNameOf(std::string_view name, std::set<std::string>& taken) {
  constexpr std::string_view kReserved = R"(
      alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
      char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
      constinit continue decltype default delete do double dynamic_cast else enum explicit export
      extern false float for friend goto if inline int linux long mutable namespace new noexcept not
      not_eq NULL nullptr operator or or_eq private protected public register reinterpret_cast
      requires return short signed sizeof static static_assert static_cast struct switch template
      this thread_local throw true try typedef typeid typename typeof union unix unsigned using
      virtual void volatile wchar_t while xor xor_eq INFINITY NAN)";
  std::string member = identifierOf(name);
  if (member.empty() || std::isdigit(member.front()) != 0) member.insert(0, "_");
  const bool isLimit =
      member == upperCase(member) && (member.ends_with("_MAX") || member.ends_with("_MIN"));
  if (isLimit || member.ends_with("_t") ||
      std::ranges::count(splitAt(kReserved, " \n"), member) > 0)
    member += '_';
  while (!taken.insert(member).second) member += '_';
  return member;
}

std::string typeNameOf(std::string_view op, std::string_view suffix) {
  std::string name = identifierOf(op).append(suffix);
  name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
  return name;
}

/// A backslash at its end would continue a comment on the next line.
std::string comment(const Message& text) { return "// " + plainLine(text.text()) + ".\n"; }

std::string literalOf(const Json& value) {
  if (value.is_number_float()) {
    const double number = value.get<double>();
    if (std::isfinite(number)) return fmt::format("{:#.9g}F", number);
    return fmt::format("{}std::numeric_limits<float>::{}()", number < 0 ? "-" : "",
                       std::isnan(number) ? "quiet_NaN" : "infinity");
  }
  // C++ reads this number as the negation of one that is too large.
  if (value.is_number_integer() && !value.is_number_unsigned() && value == INT64_MIN)
    return "INT64_MIN";
  if (!value.is_array()) return compactJson(value);
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(literalOf(item));
  while (items.size() > 1 && items.back() == "0") items.pop_back();
  return "{" + join(items, ", ") + "}";
}

/// Two functions that fill the vendor's struct, in the two forms that host code has it in.
std::string vendorSettersOf(const Tiling& tiling, const Json& members) {
  const Plan& plan = *tiling.plan;
  if (plan.vendorStruct.empty()) return {};
  std::string calls;
  std::string assignments;
  for (const RecordField& field : std::span(plan.record).first(plan.vendorMembers)) {
    calls += fmt::format("  tiling.set_{}({});\n", field.name, literalOf(members[field.name]));
    assignments += fmt::format("  tiling.{} = {};\n", field.name, literalOf(members[field.name]));
  }
  constexpr const char* kFunction =
      "\n{}template <typename Tiling>\nvoid {}{}(Tiling& tiling) {{\n{}}}\n";
  return fmt::format(kFunction,
                     comment({"For optiling::{}, in an operator project's tiling function",
                              plan.vendorStruct}),
                     "Set", plan.vendorStruct, calls) +
         fmt::format(kFunction,
                     comment({"For the plain {} that a kernel takes", plan.vendorStruct}), "Fill",
                     plan.vendorStruct, assignments);
}

}  // namespace

Json tilingJson(const Tiling& tiling) {
  const Plan& plan = *tiling.plan;
  std::string hexadecimal;
  for (const uint8_t byte : plan.launch.tiling) hexadecimal += fmt::format("{:02x}", byte);
  return {
      {"workload", tiling.workload},
      {"soc", tiling.soc.name},
      {"config", tiling.config},
      {"plan", plan},
      {"record",
       {{"members", membersOf(plan)}, {"bytes", plan.launch.tiling.size()}, {"hex", hexadecimal}}}};
}

std::string recordInCpp(const Tiling& tiling) {
  const Plan& plan = *tiling.plan;
  const Json members = membersOf(plan);
  std::string declarations;
  std::string values;
  std::set<std::string> taken;
  for (const RecordField& field : plan.record) {
    const std::string name = memberNameOf(field.name, taken);
    declarations += fmt::format(
        "  {} {}{};\n", isFloating(field.type) ? "float" : std::string(nameOf(field.type)) + "_t",
        name, field.count > 0 ? fmt::format("[{}]", field.count) : "");
    values += fmt::format("    /*{}=*/{},\n", name, literalOf(members[field.name]));
  }
  return comment({"Computed by Tilescope for {} on {}", tiling.workload.text(), tiling.soc.name}) +
         comment({"Knobs: {}", tiling.config.text()}) +
         fmt::format(
             "#pragma once\n\n#include <cstdint>\n#include <limits>\n\nstruct {0} {{\n{1}}};\n\n"
             "constexpr uint32_t k{0}BlockDim = {3};\nconstexpr {0} k{0} = {{\n{2}}};\n",
             typeNameOf(tiling.workload.op, "Tiling"), declarations, values, plan.blockDim) +
         vendorSettersOf(tiling, members);
}

std::string thresholdsInCpp(const Thresholds& thresholds) {
  const std::string op = thresholds.workload.substr(0, thresholds.workload.find(' '));
  const std::string type = typeNameOf(op, "Knobs");
  // A dimension may be named as a keyword is, so the parameter is not.
  std::string code =
      comment({"Measured by Tilescope on {}, for {} on {}", thresholds.device, thresholds.workload,
               thresholds.soc}) +
      comment({"The size is {}, from {} to {}", thresholds.dimension, thresholds.from,
               thresholds.steps.back().upTo}) +
      comment("Where a size does not allow a value, as a tile with more rows than its core has") +
      comment("(or more columns than there are), use the nearest one that it does") +
      "#pragma once\n\n#include <cstdint>\n\nstruct " + type + " {\n";
  const Json first = thresholds.steps.front().config;
  std::set<std::string> taken;
  for (const auto& [knob, value] : first.items()) {
    code += fmt::format("  {} {};\n", value.is_string() ? "const char*" : "int64_t",
                        memberNameOf(knob, taken));
  }
  code += fmt::format("}};\n\nconstexpr {0} choose{0}([[maybe_unused]] int64_t size) {{\n", type);
  for (const Thresholds::Step& step : thresholds.steps) {
    std::vector<std::string> values;
    for (const Json& value : Json(step.config)) values.push_back(compactJson(value));
    code += fmt::format(
        "  {}return {{{}}};\n",
        &step == &thresholds.steps.back() ? "" : fmt::format("if (size <= {}) ", step.upTo),
        join(values, ", "));
  }
  return code + "}\n";
}

}  // namespace tilescope
