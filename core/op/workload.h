#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/data_type.h"
#include "base/json.h"

namespace tilescope {

enum class Distribution : uint8_t { Uniform, Zipf, Constant, Sorted };

std::string_view nameOf(Distribution distribution);
Result<Distribution> parseDistribution(std::string_view name);

/// One concrete job for an operator, down to its input values.
struct Workload {
  std::string op;
  std::vector<int64_t> shape;
  DataType type = DataType::Float32;
  /// The operator's own arguments, such as Split's `axis` and `sizes`.
  std::map<std::string, std::vector<int64_t>> arguments;
  Distribution distribution = Distribution::Uniform;
  int64_t seed = 1;

  bool operator==(const Workload&) const = default;

  /// As it is typed on the command line: `mean --shape 4,50 --dtype float16`.
  std::string text() const;
};

void to_json(Json& json, const Workload& work);
Result<Workload> workloadFromJson(const Json& json);

}  // namespace tilescope
