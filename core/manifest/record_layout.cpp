#include <algorithm>

#include "base/arithmetic.h"
#include "manifest/record.h"
#include "op/host_tensor.h"

namespace tilescope {
namespace {

Result<RecordValue> evaluateElement(const RecordMember& member, int64_t index, const Scope& scope) {
  if (!member.values.empty())
    return evaluateQuantity(member.values[index % member.values.size()], member.name, member.type,
                            scope);
  Scope inner = scope;
  std::vector<RecordValue> parts = TS_TRY(evaluateRecord(member.fields, inner));
  return RecordValue{.name = member.name, .parts = std::move(parts)};
}

int64_t alignmentOf(const std::vector<RecordValue>& members) {
  int64_t widest = 1;
  for (const RecordValue& member : members)
    widest =
        std::max(widest, member.parts.empty() ? bytesOf(member.type) : alignmentOf(member.parts));
  return widest;
}

/// An export writes integers and float32, and so shows another type by its bits.
DataType exportedType(DataType type) {
  if (isInteger(type) || type == DataType::Float32) return type;
  return bytesOf(type) == 1   ? DataType::UInt8
         : bytesOf(type) == 2 ? DataType::UInt16
                              : DataType::UInt64;
}

void padTo(int64_t multiple, Plan& plan) {
  std::vector<uint8_t>& bytes = plan.launch.tiling;
  const int64_t gap = alignUp(std::ssize(bytes), multiple) - std::ssize(bytes);
  if (gap == 0) return;
  plan.nameMembers({{"padding_" + std::to_string(bytes.size()), gap, DataType::UInt8}});
  bytes.resize(bytes.size() + gap);
}

Status placeMember(const RecordValue& member, const std::string& name, Plan& plan) {
  if (member.parts.empty()) {
    padTo(bytesOf(member.type), plan);
    plan.nameMembers({{name, 0, exportedType(member.type)}});
    if (!isFloating(member.type))
      plan.fields.push_back({name, member.whole, member.reason, Origin::Manifest});
    return appendValue(member, plan.launch.tiling);
  }
  padTo(alignmentOf(member.parts), plan);
  const bool holdsNumbers = member.isArray && member.parts.front().parts.empty();
  if (holdsNumbers)
    plan.nameMembers({{name, std::ssize(member.parts), exportedType(member.parts.front().type)}});
  for (size_t i = 0; i < member.parts.size(); ++i) {
    const RecordValue& part = member.parts[i];
    const std::string inner = member.isArray ? "[" + std::to_string(i) + "]" : "." + part.name;
    TS_TRY(holdsNumbers ? appendValue(part, plan.launch.tiling)
                        : placeMember(part, name + inner, plan));
  }
  padTo(alignmentOf(member.parts), plan);
  return {};
}

}  // namespace

Result<RecordValue> evaluateQuantity(const Quantity& quantity, const std::string& name,
                                     DataType type, const Scope& scope) {
  const int64_t value = TS_TRY(quantity.whole.evaluate(scope));
  const int64_t divisor =
      quantity.divisor ? TS_TRY(quantity.divisor->evaluateAtLeast(1, scope)) : 1;
  return RecordValue{name, type, value, quantity.factor * value / divisor,
                     Message::verbatim(quantity.whole.filledIn(scope))};
}

Result<std::vector<RecordValue>> evaluateRecord(const std::vector<RecordMember>& members,
                                                Scope& scope) {
  std::vector<RecordValue> values;
  for (const RecordMember& member : members) {
    if (member.count == 0) {
      values.push_back(TS_TRY(evaluateElement(member, 0, scope)));
      if (!member.values.empty() && isInteger(member.type))
        scope.numbers[member.name] = values.back().whole;
      continue;
    }
    RecordValue& array = values.emplace_back(RecordValue{.name = member.name, .isArray = true});
    for (int64_t i = 0; i < member.count; ++i)
      array.parts.push_back(TS_TRY(evaluateElement(member, i, scope)));
  }
  return values;
}

Status appendValue(const RecordValue& value, std::vector<uint8_t>& bytes) {
  const int64_t width = bytesOf(value.type);
  if (isFloating(value.type)) {
    HostTensor one({value.name, value.type, 1});
    one.set(0, value.fraction);
    for (const uint8_t byte : one.as<uint8_t>()) bytes.push_back(byte);
    return {};
  }
  const __int128_t span = value.type == DataType::Bool ? 2 : __int128_t{1} << (8 * width);
  const __int128_t least = nameOf(value.type).starts_with("int") ? -span / 2 : 0;
  if (value.whole < least || value.whole >= least + span)
    return fail(Errc::Overflow, "{} is {}, which {} cannot hold", value.name, value.whole,
                nameOf(value.type));
  for (int64_t i = 0; i < width; ++i) bytes.push_back(static_cast<uint8_t>(value.whole >> (8 * i)));
  return {};
}

Result<int64_t> appendRecord(const std::vector<RecordValue>& members, int64_t alignment,
                             Plan& plan) {
  padTo(alignment, plan);
  const int64_t start = std::ssize(plan.launch.tiling);
  for (const RecordValue& member : members) TS_TRY(placeMember(member, member.name, plan));
  padTo(alignmentOf(members), plan);
  return start;
}

}  // namespace tilescope
