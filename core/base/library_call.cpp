#include "base/library_call.h"

#include <nlohmann/json.hpp>

namespace tilescope {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LibraryArgument, kind, values, type, tensor, isTransposed)

std::vector<uint8_t> encodeArguments(const std::vector<LibraryArgument>& arguments) {
  const std::string text = nlohmann::json(arguments).dump();
  return {text.begin(), text.end()};
}

std::vector<LibraryArgument> decodeArguments(std::span<const uint8_t> bytes) {
  return nlohmann::json::parse(std::string(bytes.begin(), bytes.end()));
}

}  // namespace tilescope
