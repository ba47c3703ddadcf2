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
                 Deadline::after(std::chrono::minutes(10)));
}

/// What one command line prints, followed by "status N".
inline std::string outcomeOf(const TempFolder& folder, const std::string& line) {
  return must(shell(folder, line + " && echo status 0 || echo status $?"));
}

/// Writes `name`/k.toml: a kernel with a knob `v` from 1 to 3, whose reference is y = 2 x. `body`
/// sees n, v, x and y. `more` ends the manifest's [tiling].
inline void writeDoublingKernel(const TempFolder& folder, const std::string& name,
                                const std::string& body, bool hasReference = true,
                                const std::string& more = {}) {
  const auto source = [](const char* entry, const std::string& code) {
    return fmt::format(R"(#include <tilescope/backend_abi.h>
      extern "C" TS_EXPORT void {}(const TsBlock* block) {{
        const int64_t n = ((const int64_t*)block->tiling)[0], v = ((const int64_t*)block->tiling)[1];
        float *x = (float*)block->tensors[0], *y = (float*)block->tensors[1];
        {}
      }})",
                       entry, code);
  };
  folder.write(name + "/k.cpp", source("twice", body));
  folder.write(name + "/r.cpp",
               source("twice_reference", "for (int i = 0; i < n; ++i) y[i] = 2 * x[i];"));
  folder.write(
      name + "/k.toml",
      fmt::format("name = '{}'\nentry = 'twice'\nsources.cpp = 'k.cpp'\ninputs.x = 'elements'\n"
                  "outputs.y = 'elements'\nknobs.v.values = [1, 2, 3]\nlaunch.blocks = 1\n{}"
                  "[tiling]\nn = 'elements'\nv = 'v'\n{}",
                  name, hasReference ? "check.reference = 'r.cpp'\n" : "", more));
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
