#include <nlohmann/json.hpp>

#include "session/opening.h"
#include "session/recording.h"
#include "session/session.h"
#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

using nlohmann::json;
using testing::AllOf;

class Recording : public testing::Test {
 protected:
  Recording() { copyExamples(folder_); }

  json saved(const std::string& name = "s.json") const {
    return json::parse(contentOf(folder_ / name));
  }
  void edit(const std::function<void(json&)>& change) const {
    json session = saved();
    change(session);
    folder_.write("s.json", session.dump());
  }

  TempFolder folder_;
};

TEST_F(Recording, KeepsTheWorkOfWritersThatEndAtOnce) {
  must(shell(folder_, R"(
      for rows in 1 2 3 4 5 6; do
        tilescope run mean --shape $rows,8 --device ascend_emu --session s.json &
      done; wait)"));
  EXPECT_EQ(saved()["runs"].size(), 6);
}

TEST_F(Recording, KeepsWhatWasAddedSinceASessionWasOpened) {
  must(shell(folder_, "cp recommender.session.json s.json"));
  const size_t runs = saved()["runs"].size();
  Session open = must(openSession(folder_ / "s.json"));
  open.runs.push_back({.spec = {.workload = {"mean", {3, 3}}}});
  must(shell(
      folder_,
      "tilescope run s.json --node items/pool --dim batch=5 --device ascend_emu --session s.json"));
  for (int time = 0; time < 2; ++time) must(saveSession(open, folder_ / "s.json"));
  EXPECT_EQ(saved()["runs"].size(), runs + 2);
  EXPECT_EQ(saved()["settings"]["dims"]["batch"], 5);
}

TEST_F(Recording, StartsFromTheSavedSettings) {
  must(shell(folder_, R"(
      tilescope partition recommender.onnx --dim batch=8 --static-ops-lower-limit 6 --soc Ascend910B1 --session s.json
      tilescope run recommender.onnx --node items/pool --dim history=3 --device ascend_emu --session s.json)"));
  EXPECT_EQ(saved()["settings"]["dims"], json({{"batch", 8}, {"history", 3}}));
  EXPECT_EQ(saved()["settings"]["options"]["static_ops_lower_limit"], "6");
  EXPECT_EQ(saved()["soc"], "Ascend910B1");
  EXPECT_THAT(
      must(shell(
          folder_,
          "tilescope partition recommender.onnx --input-shape history_ids:2,2 --session s.json")),
      HasSubstr("the settings in s.json are replaced"));
}

TEST(SessionFile, OpensFromADescriptorWhoseFileIsGone) {
  const TempFolder folder;
  folder.write("s.json", contentOf(example("speech.session.json")));
  EXPECT_THAT(errorOf(shell(folder, "exec 3<s.json; rm s.json; tilescope replay /dev/fd/3")),
              testing::AllOf(HasSubstr("status 2"), HasSubstr("/dev/fd/speech.onnx")));
}

TEST_F(Recording, FindsAGraphWhosePathIsNotUtf8) {
  folder_.write("\xC4\xA3\xD0\xCD/m.onnx", contentOf(example("recommender.onnx")));
  EXPECT_THAT(must(shell(folder_,
                         "tilescope partition */m.onnx --session s.json; tilescope replay s.json")),
              HasSubstr("passed 1 checks"));
}

TEST_F(Recording, ReplayNamesUnknownKeysAndPassesNothingUnchecked) {
  folder_.write("s.json", R"({"format": "tilescope-session", "version": 2, "Runs": [1]})");
  EXPECT_THAT(outcomeOf(folder_, "tilescope replay s.json"),
              AllOf(HasSubstr("'Runs' is ignored; did you mean runs?"),
                    HasSubstr("nothing to check"), HasSubstr("status 1")));
  must(shell(folder_, "tilescope run mean --shape 4,8 --device ascend_emu --session s.json"));
  EXPECT_EQ(saved()["Runs"], json({1}));
}

TEST_F(Recording, ReplayReportsAFieldThatThePlanHasLost) {
  must(shell(folder_, "tilescope run mean --shape 4,8 --device ascend_emu --session s.json"));
  edit([](json& session) { session["runs"][0]["plan"]["gone"] = 1; });
  EXPECT_THAT(outcomeOf(folder_, "tilescope replay s.json --no-measure"),
              AllOf(HasSubstr("gone was 1"), HasSubstr("status 1")));
}

TEST_F(Recording, ReplayNamesAHostBeforeItContactsIt) {
  folder_.write("stand-in", "echo contacted >>log; exec tilescope-worker\n");
  const std::string setting = "export TILESCOPE_SSH='sh stand-in'; ";
  must(shell(folder_, setting + "tilescope run mean --shape 8,64 --soc host --device "
                                "ssh://elsewhere/cpu --session s.json; rm log"));
  EXPECT_THAT(outcomeOf(folder_, setting + "tilescope replay s.json --no-measure"),
              HasSubstr("the Plan is not checked"));
  EXPECT_FALSE(std::filesystem::exists(folder_ / "log"));
  EXPECT_THAT(outcomeOf(folder_, setting + "tilescope replay s.json"),
              HasSubstr("connecting to ssh://elsewhere/cpu"));
}

}  // namespace
}  // namespace tilescope
