#include "common/version_file.h"

#include "base/files.h"
#include "base/text.h"

namespace tilescope {

std::optional<std::string> readVersionFile(const std::filesystem::path& file) {
  constexpr std::string_view kKey = "Version=";
  const std::string text = readTextFile(file).value_or("");
  for (const std::string_view line : splitAt(text, "\n")) {
    if (line.starts_with(kKey)) return std::string(line.substr(kKey.size()));
  }
  return std::nullopt;
}

}  // namespace tilescope
