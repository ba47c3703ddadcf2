#pragma once

// A struct with C's layout: as a manifest declares it, and with the values of one Plan.

#include <optional>

#include "manifest/formula.h"
#include "op/plan.h"

namespace tilescope {

class TomlValue;

inline constexpr int64_t kMaxRecordValues = 65536;

/// `factor * whole / divisor`. An integer has only `whole`.
struct Quantity {
  Formula whole;
  double factor = 1;
  std::optional<Formula> divisor;

  static Result<Quantity> read(const TomlValue& value, const Scope& scope);
};

struct RecordMember {
  std::string name;
  DataType type = DataType::Int64;
  /// 0 unless it is an array.
  int64_t count = 0;
  /// One for each element, or one for all. None for a struct.
  std::vector<Quantity> values;
  /// Of a struct. Its name may be empty.
  std::vector<RecordMember> fields;
  std::string structName;
};

/// A member with its value. An array or a struct has parts instead.
struct RecordValue {
  std::string name;
  DataType type = DataType::Int64;
  int64_t whole = 0;
  double fraction = 0;
  Message reason;
  std::vector<RecordValue> parts;
  bool isArray = false;
};

/// Later expressions may use the integers, which may take the names of the sizes that they pass on.
Result<std::vector<RecordMember>> readRecord(const TomlValue& section, Scope& scope);
Result<std::vector<RecordValue>> evaluateRecord(const std::vector<RecordMember>& members,
                                                Scope& scope);
Result<RecordValue> evaluateQuantity(const Quantity& quantity, const std::string& name,
                                     DataType type, const Scope& scope);

/// Fails if an integer does not fit its type.
Status appendValue(const RecordValue& value, std::vector<uint8_t>& bytes);
/// Lays a struct out as a C compiler does, from the next multiple of `alignment` in the Plan's
/// tiling. Returns where it starts.
Result<int64_t> appendRecord(const std::vector<RecordValue>& members, int64_t alignment,
                             Plan& plan);

}  // namespace tilescope
