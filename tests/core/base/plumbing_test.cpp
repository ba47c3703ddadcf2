#include <cmath>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/half.h"
#include "base/hash.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "base/unicode.h"
#include "soc/soc.h"
#include "support/support.h"

namespace tilescope {
namespace {

using namespace std::chrono_literals;

TEST(Half, EveryFloat16ComesBack) {
  for (uint32_t bits = 0; bits <= 0xffff; ++bits) {
    const float value = float16ToFloat(bits);
    ASSERT_TRUE(std::isnan(value) || floatToFloat16(value) == bits) << bits;
  }
}

TEST(Half, RoundsTiesToEven) {
  EXPECT_EQ(float16ToFloat(floatToFloat16(2049)), 2048);
  EXPECT_EQ(float16ToFloat(floatToFloat16(2051)), 2052);
  EXPECT_EQ(floatToFloat16(65519), 0x7bff);
  EXPECT_EQ(floatToFloat16(65520), 0x7c00);
  EXPECT_EQ(floatToFloat16(0x1p-25F), 0);
  EXPECT_EQ(bfloat16ToFloat(floatToBfloat16(257)), 256);
  EXPECT_EQ(bfloat16ToFloat(floatToBfloat16(259)), 260);
}

TEST(Message, KeepsBracesInArguments) {
  EXPECT_EQ(Message("{}: {}", "{0}", Message("{} B", 8)).text(), "{0}: 8 B");
}

TEST(Hash, IsXxh3) { EXPECT_EQ(hashOf(""), "99aa06d3014798d86001c324468d497f"); }

TEST(Json, RefusesDeepNestingAndFractions) {
  EXPECT_THAT(errorOf(parseJson(std::string(100'000, '['))), HasSubstr("limit of 64"));
  EXPECT_THROW(integerOf(Json(1.5)), Json::exception);
}

TEST(Files, ErrorsNameTheFile) {
  const TempFolder folder;
  EXPECT_THAT(errorOf(readTextFile(folder / "absent")), HasSubstr("absent: No such file"));
  EXPECT_THAT(errorOf(writeFile(folder / "no/such", "x")), HasSubstr("no/such: cannot write"));
  EXPECT_THAT(errorOf(readTextFile(folder.write("wide", std::string("a\0b\0", 4)))),
              HasSubstr("UTF-16"));
}

TEST(Soc, KnowsTheDefaultInAnyCase) {
  const Soc soc = must(findSoc("ascend950pr_9599"));
  EXPECT_EQ(soc.cores, 72);
  EXPECT_EQ(soc.ubBytes, 253952);
  EXPECT_EQ(must(findSoc("Ascend910B1")).ubBytes, 196352);
  EXPECT_THAT(errorOf(findSoc("Ascend1")), HasSubstr("unknown_soc"));
}

TEST(ShellWord, SurvivesAShell) {
  for (const std::string text : {"plain", "a b", "it's", "$(x);`y`\"", "", "x:1~8"}) {
    const auto shell = must(Subprocess::start({"sh", "-c", "printf %s " + shellWord(text)}));
    EXPECT_EQ(must(shell->finish(Deadline::after(30s))), text);
  }
}

TEST(Subprocess, SaysHowAChildEnded) {
  EXPECT_THAT(errorOf(Subprocess::start({"/no/such/program"})), HasSubstr("cannot_start"));
  EXPECT_THAT(
      errorOf(must(Subprocess::start({"sh", "-c", "exit 3"}))->readLine(Deadline::after(30s))),
      HasSubstr("status 3"));
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THAT(
      errorOf(must(Subprocess::start({"cat"}))->readLine(Deadline::after(30s, stop.get_token()))),
      HasSubstr("cancelled"));
}

TEST(Unicode, RepairsWhatXmlCannotHold) {
  EXPECT_EQ(repairUtf8("图 a"), "图 a");
  EXPECT_EQ(repairUtf8("a\xFFz"), "a\uFFFDz");
  EXPECT_EQ(repairUtf8("cut short \xE5\x9B"), "cut short \uFFFD");
  EXPECT_EQ(repairUtf8("\uFFFF"), "\uFFFD");
}

}  // namespace
}  // namespace tilescope
