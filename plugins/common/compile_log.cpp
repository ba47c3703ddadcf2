#include "common/compile_log.h"

#include "base/text.h"

namespace tilescope {
namespace {

constexpr size_t kLongestLine = 400;

/// GCC 15 only warns of an error in a template, and later fails without saying what it was.
std::string promoteTemplateWarnings(std::string_view log) {
  constexpr std::string_view kWarning = "warning: ";
  std::string promoted;
  for (std::string_view rest = log; !rest.empty();) {
    std::string line(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const size_t start = line.find(kWarning);
    if (start != std::string::npos && line.ends_with("[-Wtemplate-body]"))
      line.replace(start, kWarning.size(), "error: ");
    promoted += line + "\n";
  }
  return promoted;
}

/// A compiler's first error, with its file and line. If that lies in a template or a macro, it also
/// names the line that asked for it. Empty if the log has no error.
std::string firstErrorIn(std::string_view log) {
  const auto has = [](std::string_view line, std::string_view words) {
    return line.find(words) != std::string_view::npos;
  };
  std::string_view error;
  std::string_view asker;
  for (const std::string_view line : splitAt(log, "\n")) {
    const bool isNext = has(line, "error: ") || has(line, "warning: ");
    if (!error.empty() && (isNext || line.ends_with("required from here"))) break;
    if (has(line, "warning: ")) asker = {};
    if (has(line, "error: ")) error = line.substr(0, kLongestLine);
    if (line.ends_with("required from here") ||
        (!error.empty() && has(line, "in expansion of macro")))
      asker = line.substr(0, line.find(": "));
  }
  const bool isSameLine = error.starts_with(asker.substr(0, asker.rfind(':') + 1));
  return isSameLine || error.empty() ? std::string(error)
                                     : Message("{} (for {})", error, asker).text();
}

}  // namespace

Failure compileFailure(std::string_view rawLog) {
  const std::string log = promoteTemplateWarnings(rawLog);
  const std::string first = firstErrorIn(log);
  return fail(Errc::CompileError, "the kernel does not compile: {}\n{}",
              first.empty() ? plainLine(trim(log).substr(0, kLongestLine)) : first, trim(log));
}

}  // namespace tilescope
