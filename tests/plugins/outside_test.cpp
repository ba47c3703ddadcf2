#include <fmt/format.h>

#include "support/shell.h"
#include "support/support.h"
#include "worker/device.h"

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

TEST(OutsidePlugin, MayHaveFewerOrMoreExtensionsThanTheWorker) {
  const struct {
    const char* name;
    const char* size;
    bool checksAccesses;
  } cases[] = {{"older", "sizeof(size_t)", false},
               {"same", "sizeof(TsBackendExtensions)", true},
               {"newer", "sizeof table", true}};
  for (const auto& [name, size, checksAccesses] : cases) {
    const TempFolder folder;
    folder.write("more.c", fmt::format(R"(#include <tilescope/backend_abi.h>
      static int32_t yes(TsDevice* device) {{ return 1; }}
      static struct {{ TsBackendExtensions known; void* later[64]; }} table = {{{{{}, yes}}}};
      const TsBackendExtensions* tilescope_backend_extensions(void) {{ return &table.known; }})",
                                       size));
    must(shell(folder,
               fmt::format("cc -shared -fPIC -I {} {} more.c -o plugin_toy.so -ldl",
                           shellWord((programFolder() / "../lib/tilescope/include").string()),
                           shellWord((sourceFolder() / "tests/plugins/outside/toy.c").string()))));
    EXPECT_EQ(must(Device::open(Plugins({folder.path()}), "toy"))->checksAccesses(), checksAccesses)
        << name;
  }
}

}  // namespace
}  // namespace tilescope
