#include "base/json.h"

#include <nlohmann/json.hpp>

namespace tilescope {
namespace {

constexpr int kWrongTypeId = 302;

[[noreturn]] void throwWrongType(const std::string& what) {
  throw Json::type_error::create(kWrongTypeId, what, nullptr);
}

}  // namespace

Result<Json> parseJson(std::string_view text) {
  const auto limitDepth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > kMaxJsonDepth) {
      throwWrongType("nested deeper than the limit of " + std::to_string(kMaxJsonDepth));
    }
    return true;
  };
  try {
    return Json::parse(text, limitDepth);
  } catch (const Json::exception& problem) {
    return badJson(problem);
  }
}

std::string compactJson(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string prettyJson(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

int64_t integerOf(const Json& json) {
  if (!json.is_number_integer() ||
      (json.is_number_unsigned() && json.get<uint64_t>() > INT64_MAX)) {
    throwWrongType(compactJson(json) + " is not a 64-bit integer");
  }
  return json.get<int64_t>();
}

std::vector<int64_t> integersOf(const Json& json) {
  std::vector<int64_t> numbers;
  for (const Json& item : json.get_ref<const Json::array_t&>()) numbers.push_back(integerOf(item));
  return numbers;
}

Failure badJson(const std::exception& problem) {
  // Drops the library's "[json.exception.…] " tag.
  const std::string_view text = problem.what();
  return fail(Errc::BadJson, "{}", text.substr(text.find(' ') + 1));
}

}  // namespace tilescope
