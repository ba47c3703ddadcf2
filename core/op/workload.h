#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/data_type.h"
#include "base/json.h"
#include "expr/expr.h"

namespace tilescope {

enum class Distribution : uint8_t { Uniform, Zipf, Constant, Sorted };

std::string_view nameOf(Distribution distribution);
Result<Distribution> parseDistribution(std::string_view name);

/// A user's file. It is known by its content, wherever it lies.
struct UserFile {
  std::filesystem::path path;
  std::string hash;

  bool operator==(const UserFile& other) const { return hash == other.hash; }
};

/// One concrete job for an operator, down to its input values.
struct Workload {
  struct Operand {
    std::string name;
    std::vector<int64_t> shape;
    DataType type;

    bool operator==(const Operand&) const = default;
  };

  std::string op;
  /// Of the first operand.
  std::vector<int64_t> shape;
  DataType type = DataType::Float32;
  /// The operator's own arguments, such as Split's `axis` and `sizes`.
  std::map<std::string, std::vector<int64_t>> arguments;
  Distribution distribution = Distribution::Uniform;
  int64_t seed = 1;
  /// .npy or .bin files, by the name of the input whose generated values they replace.
  std::map<std::string, UserFile> inputs;
  /// The arguments that take no value and are given, such as MatMul's `bias`.
  std::set<std::string> switches;
  /// The inputs as they are stored, where the arguments decide their shapes. `normalise` fills them
  /// in. Empty for an operator that is given the shape of its first input.
  std::vector<Operand> operands;

  bool operator==(const Workload&) const = default;

  /// As it is typed on the command line: `mean --shape 4,50 --dtype float16`.
  std::string text() const;
};

/// A Workload whose sizes may be expressions.
struct FreeWorkload {
  std::string op;
  std::vector<Expr> shape;
  DataType type = DataType::Float32;
  std::map<std::string, std::vector<Expr>> arguments;
  /// Whether `shape` is given.
  bool hasShape = true;

  std::string text() const;
};

void to_json(Json& json, const Workload& work);
Result<Workload> workloadFromJson(const Json& json);

}  // namespace tilescope
