#include "export/junit.h"

#include <fmt/format.h>

#include "draw/markup.h"

namespace tilescope {

std::string junitOf(const Replay& replay) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites tests=\"{1}\" failures=\"{2}\">\n"
      "  <testsuite name=\"{0}\" tests=\"{1}\" failures=\"{2}\" errors=\"0\">\n",
      escapeMarkup(replay.session.file.filename().string()), replay.checks.size(),
      replay.failures().size());
  for (const Replay::Check& check : replay.checks) {
    xml += fmt::format(R"(    <testcase classname="{}" name="{}")", check.kind,
                       escapeMarkup(check.name));
    xml += check.failure ? fmt::format("><failure message=\"{}\"/></testcase>\n",
                                       escapeMarkup(check.failure->text()))
                         : "/>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace tilescope
