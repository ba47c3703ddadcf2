#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tilescope {

/// Keeps keys in the order written, for people who read the output.
using Json = nlohmann::ordered_json;

inline constexpr int kMaxJsonDepth = 64;

Result<Json> parseJson(std::string_view text);

/// Bytes that are not UTF-8, which node names may hold, become U+FFFD.
std::string compactJson(const Json& json);
std::string prettyJson(const Json& json);

/// An integer as it is written; throws Json::exception for 1.5, 2^63 or "1".
int64_t integerOf(const Json& json);
std::vector<int64_t> integersOf(const Json& json);

/// The error for a missing key or a value of the wrong type, from a caught Json::exception.
Failure badJson(const std::exception& problem);

}  // namespace tilescope
