#include "api/kernel_source.h"

#include <regex>

#include "base/files.h"
#include "base/text.h"
#include "source/source_text.h"

namespace tilescope::api {
namespace {

/// Each with its headers pasted in.
std::vector<std::string> programsOf(const Operator& op) {
  std::vector<std::string> programs;
  if (op.userKernel) {
    for (const auto& [language, source] : op.userKernel->sources) programs.push_back(source);
    return programs;
  }
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(libraryFolder(), absent)) {
    if (entry.path().extension() == ".asc" &&
        entry.path().filename().string().starts_with("ascend_" + op.name))
      programs.push_back(readTextFile(entry.path()).value_or(""));
  }
  return programs;
}

}  // namespace

std::optional<SourceLine> findSourceLine(const Operator& op, const std::string& file,
                                         int64_t line) {
  for (const std::string& program : programsOf(op)) {
    if (std::string text = extractPastedFile(program, file); !text.empty())
      return SourceLine{file, line, std::move(text)};
  }
  return std::nullopt;
}

std::optional<SourceLine> findFaultyLine(const Operator& op, const Outcome& outcome) {
  if (outcome.verdict == Verdict::Ok) return std::nullopt;
  if (outcome.timeline && outcome.timeline->finding) {
    const timeline::Site& site = outcome.timeline->sites[outcome.timeline->finding->site];
    if (auto found = findSourceLine(op, site.file, site.line)) return found;
  }
  constexpr size_t kMostSearched = 4096;
  const std::string words = outcome.detail.substr(0, kMostSearched);
  static const std::regex kPlace(R"(([^\s:(]{1,200}):(\d{1,9}))");
  for (std::sregex_iterator place(words.begin(), words.end(), kPlace), end; place != end; ++place) {
    if (auto found = findSourceLine(op, place->str(1), *parseInteger(place->str(2)))) return found;
  }
  return std::nullopt;
}

}  // namespace tilescope::api
