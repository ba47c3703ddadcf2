// What is asked of Slurm. tests/cluster runs the same on a real one.

#include "run/device_address.h"
#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

TEST(Slurm, SrunTakesTheSitesFlags) {
  setenv("TILESCOPE_SRUN", "srun --gres=npu:1", 1);
  const auto words =
      must(must(DeviceAddress::parse("slurm://n1/ascend:0")).workerCommand({"worker"}));
  unsetenv("TILESCOPE_SRUN");
  EXPECT_EQ(join(words, " "),
            "srun --gres=npu:1 --quiet --nodes=1 --ntasks=1 --nodelist=n1 worker");
}

TEST(Slurm, ATaskThatRunsAgainKeepsItsShard) {
  const TempFolder folder;
  folder.write("bin/tilescope", "#!/bin/sh\necho $4 $6\n");
  const auto task = [&](int id, int first, int last, const std::string& setting = "") {
    return outcomeOf(
        folder,
        fmt::format("chmod +x bin/*; PATH=bin:$PATH {} SLURM_ARRAY_TASK_ID={} "
                    "SLURM_ARRAY_TASK_MIN={} SLURM_ARRAY_TASK_MAX={} "
                    "SLURM_ARRAY_TASK_COUNT={} bash {} s.json out",
                    setting, id, first, last, last - first + 1,
                    shellWord((sourceFolder() / "resources/slurm/replay-array.sbatch").string())));
  };
  EXPECT_THAT(task(3, 3, 3), HasSubstr("Set TILESCOPE_SHARDS"));
  EXPECT_THAT(task(3, 3, 3, "TILESCOPE_SHARDS=5"), HasSubstr("3/5 out/shard-3.db"));
  EXPECT_THAT(task(2, 0, 7), HasSubstr("2/8 out/shard-2.db"));
  EXPECT_THAT(task(3, 3, 3), HasSubstr("3/8 out/shard-3.db"));
  EXPECT_THAT(task(0, 0, 0), HasSubstr("0/8 out/shard-0.db"));
}

}  // namespace
}  // namespace tilescope
