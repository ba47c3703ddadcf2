#pragma once

#include "base/text.h"
#include "support/command.h"
#include "support/devices.h"
#include "support/support.h"

namespace tilescope {

/// A copy of a folder of users' kernels, to edit and to run.
class KernelFolder : public testing::Test {
 protected:
  /// `from` is a folder of the project.
  explicit KernelFolder(const char* from) {
    std::filesystem::copy(sourceFolder() / from, folder_.path(),
                          std::filesystem::copy_options::recursive);
  }

  void edit(const std::string& file, const std::string& old, const std::string& text) const {
    std::string content = contentOf(folder_ / file);
    ASSERT_THAT(content, HasSubstr(old));
    folder_.write(file, content.replace(content.find(old), old.size(), text));
  }

  CommandResult run(const std::string& manifest, const std::string& flags = "--device ascend_emu",
                    std::vector<std::string> worker = workerWith({kPython})) const {
    std::ranges::transform(worker, worker.begin(), shellWord);
    std::vector<std::string> words = {
        "run",    folder_ / manifest, "--db",           folder_ / "t.db",
        "--json", "--worker-command", join(worker, " ")};
    std::ranges::copy(must(shellWords(flags)), std::back_inserter(words));
    return command(words);
  }

  static std::string verdictIn(const CommandResult& result) {
    if (!result.json().contains("trials")) return result.err;
    const auto trial = result.json()["trials"][0];
    return trial["verdict"].get<std::string>() +
           (trial.contains("detail") ? " " + trial["detail"].get<std::string>() : "");
  }

  /// The one that tests/run installs, also for another build.
  static inline const std::string kPython =
      "TILESCOPE_PYTHON=" + (sourceFolder() / "build/lib/tilescope/python/bin/python3").string();
  TempFolder folder_;
};

}  // namespace tilescope
