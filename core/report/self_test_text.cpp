#include "report/self_test_text.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/version.h"

namespace tilescope {

std::string selfTestText(const std::vector<SelfTest>& tests) {
  std::string text = fmt::format("Tilescope {}\n", kVersion);
  for (const SelfTest& test : tests) {
    text += "\n" + test.device + "\n";
    for (const SelfTest::Step& step : test.steps) {
      text += fmt::format("  {:<6} {}:", step.passed ? "ok" : "FAILED", step.name);
      const auto lines = splitAt(trim(step.detail), "\n");
      for (const std::string_view line : lines)
        text += (lines.size() > 1 ? "\n         " : " ") + plainLine(line);
      text += "\n";
    }
  }
  return text;
}

}  // namespace tilescope
