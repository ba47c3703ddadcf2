#include "manifest/source_text.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "base/files.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

/// What follows `#word`; nothing for another line.
std::optional<std::string_view> directive(std::string_view line, std::string_view word) {
  line = trim(line);
  if (!line.starts_with('#')) return std::nullopt;
  line = trim(line.substr(1));
  return line.starts_with(word) ? std::optional(trim(line.substr(word.size()))) : std::nullopt;
}

class Paster {
 public:
  explicit Paster(fs::path root) : root_(std::move(root)) {}

  Status paste(const fs::path& file, int depth) {
    if (depth > kMaxIncludeDepth) {
      return fail(Errc::TooLarge, "{}: headers nest deeper than the limit of {}", file.string(),
                  kMaxIncludeDepth);
    }
    const std::string name = compactJson(file.lexically_proximate(root_).string());
    const std::string content = TS_TRY(readTextFile(file));
    open_.insert(file);
    files.insert(file);
    // The preprocessor decides which of several #includes counts, so each gets the whole text.
    const std::string guard = "TS_ONCE_" + hashOf(name);
    const bool isOnce = content.find("#pragma once") != std::string::npos;
    if (isOnce) text += fmt::format("#ifndef {0}\n#define {0}\n", guard);
    text += fmt::format("#line 1 {}\n", name);
    std::istringstream lines(content);
    int64_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      if (line.ends_with('\r')) line.pop_back();
      if (const fs::path header = headerIn(line, file); !header.empty()) {
        if (!open_.contains(header)) TS_TRY(paste(header, depth + 1));
        text += fmt::format("#line {} {}\n", number + 1, name);
      } else {
        text += (directive(line, "pragma") == "once" ? "" : line) + "\n";
      }
      if (text.size() > kMaxSourceBytes) {
        return fail(Errc::TooLarge, "{}: with its headers, the source exceeds the limit of {} MiB",
                    file.string(), kMaxSourceBytes >> 20);
      }
    }
    if (isOnce) text += "#endif\n";
    open_.erase(file);
    return {};
  }

  std::string text;
  std::set<fs::path> files;

 private:
  /// Empty unless the line includes a file that exists.
  static fs::path headerIn(std::string_view line, const fs::path& includer) {
    const std::string_view rest = directive(line, "include").value_or("");
    if (!rest.starts_with('"')) return {};
    const fs::path header = includer.parent_path() / rest.substr(1, rest.find('"', 1) - 1);
    std::error_code absent;
    return fs::is_regular_file(header, absent) ? header.lexically_normal() : fs::path();
  }

  fs::path root_;
  std::set<fs::path> open_;
};

}  // namespace

Result<WholeSource> wholeSourceOf(const fs::path& file) {
  Paster paster(file.parent_path());
  TS_TRY(paster.paste(file.lexically_normal(), 0));
  return WholeSource{std::move(paster.text), std::move(paster.files)};
}

}  // namespace tilescope
