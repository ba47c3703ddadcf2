#include <fmt/format.h>

#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

TEST(OutsidePlugin, BuildsAgainstTheInstalledPackageAndRuns) {
  const TempFolder folder;
  const std::string printed = must(
      shell(folder, fmt::format(R"(
      cmake --install {} --prefix installed --component worker >/dev/null
      cp -r {} source
      cmake -S source -B toy -DCMAKE_PREFIX_PATH="$PWD/installed" >/dev/null
      cmake --build toy
      cp installed/lib/tilescope/cpu_mean.so toy/toy_mean.so
      export TILESCOPE_PLUGIN_PATH=$PWD/toy
      tilescope devices --worker-command installed/bin/tilescope-worker
      tilescope run mean --shape 40,50 --device toy --worker-command installed/bin/tilescope-worker --json)",
                                shellWord(programFolder().parent_path().string()),
                                shellWord((sourceFolder() / "tests/plugins/outside").string()))));
  EXPECT_THAT(printed, testing::AllOf(HasSubstr("toy: A toy"), HasSubstr(R"("verdict": "ok")"),
                                      Not(HasSubstr("median_us"))));
}

}  // namespace
}  // namespace tilescope
