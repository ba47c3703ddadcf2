#pragma once

#include <fmt/format.h>

#include "base/files.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "support/files.h"
#include "support/graphs.h"

namespace tilescope {

/// Runs `script` in `folder`, until a command fails, with the built programs on the path and
/// nothing of the user's. Gives all that it printed.
inline Result<std::string> shell(const TempFolder& folder, const std::string& script) {
  const std::string whole = "set -e; exec 2>&1; cd " + shellWord(folder.path().string()) +
                            "; export XDG_DATA_HOME=$PWD XDG_CACHE_HOME=$PWD/cache PATH=" +
                            shellWord(programFolder().string()) + ":$PATH\n" + script;
  return runTool({"bash", "-c", "bash -c \"$0\" >&2", whole},
                 Patience::of(std::chrono::minutes(10)));
}

/// The bundled examples, and made-up stand-ins for a user's `dumps` and `op_summary.csv`.
inline void copyExamples(const TempFolder& folder) {
  std::filesystem::copy(example(""), folder.path(), std::filesystem::copy_options::recursive);
  folder.write("dumps/ge_proto_00001_Before_DSP.txt", geDump("x Data | a Op x ?"));
  std::string profile = contentOf(example("made_up_profile.csv"));
  for (int i = 1; i < 12; ++i) {
    profile += fmt::format("1,r{0},Relu,AI_VECTOR_CORE,{0},0,{0},{0}000,FLOAT,{0}000,FLOAT\n", i);
  }
  folder.write("op_summary.csv", profile);
}

/// The lines of a page's `sh` blocks.
inline std::vector<std::string> commandsIn(const std::filesystem::path& page) {
  const std::string text = contentOf(page);
  std::vector<std::string> commands;
  bool isInBlock = false;
  for (const std::string_view line : splitAt(text, "\n")) {
    if (line.starts_with("```")) isInBlock = line == "```sh";
    if (isInBlock && line != "```sh") commands.emplace_back(line);
  }
  return commands;
}

}  // namespace tilescope
