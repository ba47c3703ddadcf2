#include "report/self_test_text.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "base/version.h"
#include "run/device_address.h"

namespace tilescope {

namespace {

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
  // The root folder would match every path.
  for (size_t at = 0; from.size() > 1 && (at = text.find(from, at)) != std::string::npos;
       at += to.size())
    text.replace(at, from.size(), to);
}

}  // namespace

std::string bugReportText(const std::vector<SelfTest>& tests) {
  std::string text = selfTestText(tests);
  for (const SelfTest& test : tests) {
    const std::string place = DeviceAddress::parse(test.device).value_or(DeviceAddress()).place;
    if (place.empty()) continue;
    const size_t start = place.find("//") + 2;
    for (const std::string_view name : splitAt(std::string_view(place).substr(start), "@:/")) {
      if (!parseInteger(name)) replaceAll(text, name, "NAME");
    }
  }
  replaceAll(text, cacheFolder().string(), "CACHE");
  replaceAll(text, programFolder().parent_path().string(), "PREFIX");
  if (const char* home = std::getenv("HOME")) replaceAll(text, home, "~");
  // A server's logs name the home folder there.
  for (size_t at = 0; (at = text.find("/home/", at)) != std::string::npos;)
    text.replace(at, text.find_first_of("/ \n", at + 6) - at, "~");
  return text;
}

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
