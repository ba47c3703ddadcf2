#include "source/source_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "base/files.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "base/unicode.h"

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

/// Whether the file's first directives are `#ifndef X` and `#define X`.
bool hasIncludeGuard(std::string_view content) {
  std::vector<std::string_view> lines = splitAt(content, "\n");
  std::erase_if(lines, [](std::string_view line) { return !line.starts_with('#'); });
  const auto guard = lines.size() > 2 ? directive(lines[0], "ifndef") : std::nullopt;
  return guard && directive(lines[1], "define") == guard && directive(lines.back(), "endif");
}

class Paster {
 public:
  Paster(fs::path root, std::span<const fs::path> folders)
      : root_(std::move(root)), folders_(folders) {}

  /// `isSure` if no #if can leave this #include out.
  Status paste(const fs::path& file, int depth, bool isSure) {
    if (depth > kMaxIncludeDepth) {
      return fail(Errc::TooLarge, "{}: headers nest deeper than the limit of {}", file.string(),
                  kMaxIncludeDepth);
    }
    const std::string name = compactJson(file.lexically_proximate(root_).string());
    // Comments may be in another encoding, such as GBK, and requests to a worker are JSON.
    const std::string content = repairUtf8(TS_TRY(readTextFile(file)));
    open_.insert(file);
    files.insert(file);
    // The preprocessor decides which of several #includes counts, so each gets the whole text.
    const std::string guard = "TS_ONCE_" + hashOf(name);
    const bool isOnce = content.find("#pragma once") != std::string::npos;
    // A guarded header that surely counts is needed no more, which keeps a dense web of them small.
    const int guards = hasIncludeGuard(content) ? 1 : 0;
    if (isSure && (isOnce || guards > 0)) settled_.insert(file);
    int conditions = 0;
    if (isOnce) text += fmt::format("#ifndef {0}\n#define {0}\n", guard);
    text += fmt::format("#line 1 {}\n", name);
    std::istringstream lines(content);
    int64_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
      if (line.ends_with('\r')) line.pop_back();
      if (const fs::path header = headerIn(line, file); !header.empty()) {
        if (!open_.contains(header) && !settled_.contains(header))
          TS_TRY(paste(header, depth + 1, isSure && conditions <= guards));
        text += fmt::format("#line {} {}\n", number + 1, name);
      } else {
        conditions += directive(line, "if") ? 1 : directive(line, "endif") ? -1 : 0;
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
  fs::path headerIn(std::string_view line, const fs::path& includer) const {
    const std::string_view name = includedName(line);
    if (name.empty()) return {};
    const bool isQuoted = name.data()[-1] == '"';
    fs::path header = isQuoted ? findHeaderIn(includer.parent_path(), name) : fs::path();
    for (size_t i = 0; i < folders_.size() && header.empty(); ++i)
      header = findHeaderIn(folders_[i], name);
    return header;
  }

  fs::path root_;
  std::span<const fs::path> folders_;
  std::set<fs::path> open_, settled_;
};

}  // namespace

std::string_view includedName(std::string_view line) {
  const std::string_view rest = directive(line, "include").value_or("");
  if (!rest.starts_with('"') && !rest.starts_with('<')) return {};
  return rest.substr(1, rest.find_first_of("\">", 1) - 1);
}

fs::path findHeaderIn(const fs::path& folder, std::string_view name) {
  std::vector<fs::path> candidates = {folder / name};
  if (name.starts_with("../")) {
    while (name.starts_with("../")) name.remove_prefix(3);
    const std::string_view other = name.substr(0, name.find('/'));
    const fs::path flattened =
        fs::path(other) / "op_kernel" / name.substr(std::min(other.size() + 1, name.size()));
    candidates.push_back(folder / flattened);
    // From within an operator, the others lie beside its own folder.
    fs::path own = folder;
    while (own.has_relative_path() && own.filename() != "op_kernel") own = own.parent_path();
    if (own.has_relative_path()) candidates.push_back(own.parent_path().parent_path() / flattened);
  }
  std::error_code absent;
  const auto found = std::ranges::find_if(
      candidates, [&](const fs::path& file) { return fs::is_regular_file(file, absent); });
  return found != candidates.end() ? found->lexically_normal() : fs::path();
}

Result<WholeSource> wholeSourceOf(const fs::path& file, std::span<const fs::path> includeFolders) {
  Paster paster(file.parent_path(), includeFolders);
  TS_TRY(paster.paste(file.lexically_normal(), 0, true));
  return WholeSource{std::move(paster.text), std::move(paster.files)};
}

std::string extractPastedFile(std::string_view source, const std::string& name) {
  const std::string ending = " " + compactJson(name);
  std::string text;
  int64_t taken = 0;
  // The number of the next line; 0 outside the file.
  int64_t next = 0;
  std::istringstream lines{std::string(source)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("#line ")) {
      line.erase(0, line.find(' '));
      next = line.ends_with(ending)
                 ? parseInteger(line.substr(0, line.size() - ending.size())).value_or(0)
                 : 0;
      if (next > std::ssize(source)) next = 0;
    } else if (next > 0) {
      // A header may be pasted more than once.
      if (next > taken) text.append(next - 1 - taken, '\n').append(line).append("\n");
      taken = std::max(taken, next++);
    }
  }
  return text;
}

}  // namespace tilescope
