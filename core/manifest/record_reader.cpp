#include <algorithm>

#include "base/arithmetic.h"
#include "manifest/ascend_wrapper.h"
#include "manifest/record.h"
#include "manifest/toml_value.h"

namespace tilescope {
namespace {

int64_t countValues(const std::vector<RecordMember>& members) {
  int64_t total = 0;
  for (const RecordMember& member : members) {
    const int64_t each = member.values.empty() ? countValues(member.fields) : 1;
    total = saturatingAdd(total, saturatingMul(std::max<int64_t>(member.count, 1), each));
  }
  return total;
}

Status readValues(const TomlValue& entry, const Scope& scope, RecordMember& member) {
  TS_TRY(entry.allowOnlyIfTable({"value", "dtype", "divided_by", "count"}));
  const TomlValue value = entry.main("value");
  const std::vector<TomlValue> items = value.isList() ? value.items() : std::vector{value};
  const bool isFraction = entry["divided_by"] || std::ranges::any_of(items, &TomlValue::isFraction);
  member.type = TS_TRY(entry["dtype"].type(isFraction ? DataType::Float32 : DataType::Int64));
  if (isFraction && !isFloating(member.type))
    return entry.mistake("a member is a float32, or an integer with a whole value");
  for (const TomlValue& item : items) {
    Quantity quantity = TS_TRY(Quantity::read(item, scope));
    if (entry["divided_by"]) quantity.divisor = TS_TRY(entry["divided_by"].formula(scope));
    member.values.push_back(std::move(quantity));
  }
  if (!value.isList()) return {};
  if (!entry["count"]) member.count = std::ssize(items);
  if (items.empty() || std::ssize(items) > member.count)
    return value.mistake("list at least one value, and no more than the count");
  // As in C, the elements that are left out are 0.
  member.values.resize(member.count, {TS_TRY(Formula::parse("0", value.place()))});
  return {};
}

/// TCubeTiling has fifty members, so a manifest lists only those that are not 0, in any order.
Status completeCubeTiling(const TomlValue& entry, std::vector<RecordMember>& fields) {
  std::vector<RecordMember> all;
  const Quantity zero{TS_TRY(Formula::parse("0", entry.place()))};
  for (const StructField& field : libraryTilings().findStruct("TCubeTiling")->fields)
    all.push_back({field.name, DataType::Int32, 0, {zero}});
  for (RecordMember& given : fields) {
    const auto member = std::ranges::find(all, given.name, &RecordMember::name);
    if (member == all.end() || given.values.size() != 1 || given.count != 0)
      return entry.mistake("TCubeTiling has no integer named {}", given.name);
    given.type = DataType::Int32;
    *member = std::move(given);
  }
  fields = std::move(all);
  return {};
}

Result<RecordMember> readMember(const TomlValue& entry, Scope& scope) {
  RecordMember member{.name = entry.name()};
  member.count = TS_TRY(entry["count"].integer(0));
  if (entry["count"] && (member.count < 1 || member.count > kMaxRecordValues))
    return entry["count"].mistake("an array has 1 to {} elements", kMaxRecordValues);
  if (!entry["fields"]) {
    TS_TRY(readValues(entry, scope, member));
    if (isInteger(member.type) && member.count == 0) scope.numbers[member.name];
    return member;
  }
  TS_TRY(entry.allowOnly({"fields", "struct", "count"}));
  member.structName = TS_TRY(entry["struct"].identifier(""));
  Scope inner = scope;
  member.fields = TS_TRY(readRecord(entry["fields"], inner));
  if (member.fields.empty()) return entry["fields"].mistake("a struct needs a field");
  if (member.structName == "TCubeTiling")
    TS_TRY(completeCubeTiling(entry["fields"], member.fields));
  return member;
}

}  // namespace

Result<Quantity> Quantity::read(const TomlValue& value, const Scope& scope) {
  if (value.isFlag())
    return Quantity{TS_TRY(Formula::parse(TS_TRY(value.flag()) ? "1" : "0", value.place()))};
  if (!value.isFraction()) return Quantity{TS_TRY(value.formula(scope))};
  const double factor = TS_TRY(value.decimal());
  return Quantity{TS_TRY(Formula::parse("1", value.place())), factor};
}

Result<std::vector<RecordMember>> readRecord(const TomlValue& section, Scope& scope) {
  std::vector<RecordMember> members;
  int64_t total = 0;
  for (const TomlValue& entry : TS_TRY(section.entries())) {
    members.push_back(TS_TRY(readMember(entry, scope)));
    total = saturatingAdd(total, countValues({members.back()}));
    if (total > kMaxRecordValues)
      return entry.mistake("a struct may have {} values at most", kMaxRecordValues);
  }
  return members;
}

}  // namespace tilescope
