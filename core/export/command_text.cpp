#include "export/command_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "report/partition_tables.h"

namespace tilescope {

std::string commandFor(std::string_view command, const Session& session) {
  const Settings& settings = session.analysis->settings();
  std::vector<std::string> words = {
      "tilescope", std::string(command),
      shellWord(std::filesystem::absolute(session.graphPath).string()),
      changesBetween({}, settings)};
  for (const auto& [name, value] : settings.options) {
    std::string flag = "--" + name;
    std::ranges::replace(flag, '_', '-');
    words.push_back(value.empty() ? flag + " ''" : flag + "=" + shellWord(value));
  }
  for (const std::string& node : settings.assumptions.forcedNodes) {
    words.push_back("--force-dynamic=" + shellWord(node));
  }
  for (const auto& [node, engine] : settings.assumptions.engines) {
    words.push_back("--engine=" + shellWord(fmt::format("{}={}", node, engine)));
  }
  if (settings.ignoreStoredShapes) words.emplace_back("--ignore-stored-shapes");
  if (!settings.traits.empty())
    words.push_back("--traits <(printf %s " + shellWord(settings.traits) + ")");
  std::erase(words, "");
  return join(words, " ");
}

std::string commandFor(std::string_view command, const RunSpec& spec,
                       const std::filesystem::path& manifest) {
  std::string text = fmt::format("tilescope {} {} --soc {} --device {}", command,
                                 spec.workload.text(), shellWord(spec.soc), shellWord(spec.device));
  for (const auto& [name, value] : spec.config.values) {
    text += " --knob " + shellWord(fmt::format("{}={}", name, value));
  }
  return manifest.empty() ? text : text + " --kernel " + shellWord(manifest.string());
}

}  // namespace tilescope
