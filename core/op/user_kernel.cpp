#include "op/user_kernel.h"

#include <nlohmann/json.hpp>

#include "base/hash.h"

namespace tilescope {

std::string UserKernel::hashFor(const std::string& language) const {
  UserKernel relevant = *this;
  std::erase_if(relevant.sources, [&](const auto& source) { return source.first != language; });
  std::erase_if(relevant.wrappers, [&](const auto& entry) { return entry.first != language; });
  // Raised when the worker's checks change, so that verdicts from weaker ones are not reused.
  constexpr const char* kChecksVersion = "3";
  return hashOf(kChecksVersion + compactJson(relevant));
}

void to_json(Json& json, const UserKernel& kernel) {
  json = {{"sources", kernel.sources},
          {"wrappers", kernel.wrappers},
          {"oracle", kernel.oracle},
          {"reference", {kernel.referenceSource, kernel.referenceEntry}},
          {"reference_file", kernel.referenceFile},
          {"tolerance", {kernel.relativeTolerance, kernel.absoluteTolerance}},
          {"ranges", Json::object()}};
  for (const auto& [name, range] : kernel.ranges) json["ranges"][name] = {range.low, range.high};
}

void from_json(const Json& json, UserKernel& kernel) {
  json.at("sources").get_to(kernel.sources);
  kernel.wrappers = json.value("wrappers", kernel.wrappers);
  kernel.oracle = json.at("oracle");
  kernel.referenceSource = json.at("reference").at(0);
  kernel.referenceEntry = json.at("reference").at(1);
  kernel.referenceFile = json.value("reference_file", "");
  kernel.relativeTolerance = json.at("tolerance").at(0);
  kernel.absoluteTolerance = json.at("tolerance").at(1);
  for (const auto& [name, range] : json.at("ranges").items()) {
    kernel.ranges[name] = {range.at(0), range.at(1)};
  }
}

}  // namespace tilescope
