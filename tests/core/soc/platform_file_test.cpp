#include "soc/platform_file.h"

#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

constexpr std::string_view kFile =
    "# A chip\n[version]\nSoC_version = "
    "Mine\r\nShort_SoC_version=Ascend910B\nSoC_version=Second\nNpuArch=2201\n"
    "[SoCInfo]\nai_core_cnt=4\nvector_core_cnt=\nvector_core_cnt=8\nno equals "
    "sign\ncore_type_list=CubeCore,VectorCore\n"
    "[AICoreSpec]\nub_size=65536\n[SoCInfo]\nl2_size=ignored\n[AICoreMemoryRates]\nddr_rate=17.5\n";

std::string with(std::string_view from, std::string_view to) {
  std::string text(kFile);
  return text.replace(text.find(from), from.size(), to);
}

std::string figures(std::string_view text) {
  const auto soc = parsePlatformFile(text);
  return soc ? Message("{} {} {} {}", soc->name, soc->architecture, soc->cores, soc->ubBytes).text()
             : errorOf(soc);
}

TEST(PlatformFile, IsReadAsCannReadsIt) {
  EXPECT_EQ(figures(kFile), "Mine 2201 8 65280");
  EXPECT_EQ(figures(with("CubeCore,VectorCore", "AICore,VectorCore")), "Mine 2201 4 65280");
  EXPECT_EQ(figures(with("Ascend910B", "Ascend950")), "Mine 2201 8 65536");
}

TEST(PlatformFile, NamesTheKeyThatIsWrong) {
  EXPECT_THAT(figures(with("[version]", " [version]")), HasSubstr("no SoC_version in [version]"));
  EXPECT_THAT(figures(with("ub_size", "UB_SIZE")), HasSubstr("no ub_size in [AICoreSpec]"));
  EXPECT_THAT(figures(with("=65536", "=65536 # bytes")),
              HasSubstr("ub_size in [AICoreSpec] is '65536 # bytes'"));
  EXPECT_THAT(figures(with("Ascend910B", "Ascend910B ; mine")), HasSubstr("a line of its own"));
  EXPECT_THAT(figures(with("=65536", "=256")),
              HasSubstr("ub_size in [AICoreSpec] is 256, but must be from 257"));
  EXPECT_THAT(figures(with("cnt=8", "cnt=0")), HasSubstr("vector_core_cnt in [SoCInfo] is 0"));
  EXPECT_THAT(figures(with("cnt=4", "cnt=four")), HasSubstr("ai_core_cnt"));
  EXPECT_THAT(figures(with("17.5", "17,5")), HasSubstr("ddr_rate in [AICoreMemoryRates]"));
}

TEST(PlatformFile, PlansARunAndMovesWithItsSession) {
  const TempFolder folder;
  std::filesystem::create_directory(folder / "before");
  const std::string file = folder.write("before/chip.ini", "\xEF\xBB\xBF" + std::string(kFile));
  const auto trial = command({"run", "mean", "--shape", "99,9", "--soc", file, "--session",
                              folder / "before/s.json", "--db", folder / "t.db", "--json"})
                         .json()["trials"][0];
  EXPECT_EQ(trial["soc"], "Mine");
  EXPECT_EQ(trial["config"]["cores"], 8);
  std::filesystem::rename(folder / "before", folder / "after");
  EXPECT_EQ(command({"replay", folder / "after/s.json", "--no-measure"}).status, 0);
}

TEST(PlatformFile, TheTableAgreesWithCannsFigures) {
  TS_NEED_SHARED();
  const auto brief = [](const Soc& soc) {
    return std::tuple(soc.family, soc.architecture, soc.cores, soc.ubBytes, soc.ubBlockBytes,
                      soc.hasSimtBincount);
  };
  for (const std::string name : {"Ascend310P3", "Ascend910B1", "Ascend950PR_9599"}) {
    EXPECT_EQ(brief(must(findSoc((sharedFolder() / "socs/ini" / (name + ".ini")).string()))),
              brief(must(findSoc(name))));
  }
  const Json table = Json::parse(contentOf(sharedFolder() / "socs/socs.json"));
  EXPECT_EQ(knownSocs().size(), table.size() + 1);
  for (const Json& row : table) {
    const Soc soc = must(findSoc(row["name"].get<std::string>()));
    EXPECT_THAT((std::array{soc.cores, soc.ubBytes}),
                ElementsAre(row["usable_cores"], row["usable_ub_bytes"]));
  }
}

}  // namespace
}  // namespace tilescope
