#include <fmt/format.h>

#include "support/command.h"
#include "support/shell.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;

constexpr const char* kName = "=1+1</script><script>alert(1)</script>\"a'|b\n`中文";

class Report : public testing::Test {
 protected:
  /// With a node of that name, and a tuning.
  Report() {
    folder_.write(
        "模型.txt",
        R"(graph { name: "g" op { name: "=1+1</script><script>alert(1)</script>\"a'|b\n`中文"
                                  type: "Op" output_desc { shape { dim: -1 } } } })");
    run({"partition", folder_ / "模型.txt", "--session", session_});
    run({"tune", "mean", "--shape", "64,64", "--trials", "4", "--session", session_});
  }

  void run(std::vector<std::string> words) const {
    words.insert(words.end(), {"--db", folder_ / "t.db"});
    const CommandResult result = command(words);
    EXPECT_EQ(result.status, 0) << result.err;
  }

  std::string report(const std::string& name) const {
    run({"report", session_, "-o", folder_ / name});
    return contentOf(folder_ / name);
  }

  TempFolder folder_;
  std::string session_ = folder_ / "s.json";
};

TEST_F(Report, RunsAKernelAgainForItsTimelineOnlyIfAskedAndTrusted) {
  fs::copy(example("scale"), folder_ / "scale");
  run({"run", folder_ / "scale/scale.toml", "--shape", "512", "--device", "ascend_emu", "--session",
       session_});
  const auto reportWith = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"report", session_, "-o", folder_ / "r.html"});
    run(flags);
    return contentOf(folder_ / "r.html");
  };
  const auto hasTimeline = HasSubstr("When the pipes of core 0 work");
  EXPECT_THAT(reportWith({"--trust"}), Not(hasTimeline));
  EXPECT_THAT(reportWith({"--timeline"}), AllOf(Not(hasTimeline), HasSubstr("is not trusted")));
  EXPECT_THAT(reportWith({"--timeline", "--trust"}), hasTimeline);

  std::string source = contentOf(folder_ / "scale/scale.asc");
  folder_.write("scale/scale.asc", source.replace(source.find("2 * in."), 1, "3"));
  EXPECT_THAT(reportWith({"--timeline", "--trust"}),
              AllOf(Not(hasTimeline), HasSubstr("runs differently now")));
}

TEST_F(Report, HasItsPartsInOrder) {
  std::vector<std::string> headings;
  const auto document = nlohmann::json::parse(report("r.json"));
  for (const auto& block : document["blocks"]) {
    if (block["kind"] == "heading") headings.push_back(block["text"]);
  }
  EXPECT_THAT(headings,
              ElementsAre("Findings", "Clusters", "Root causes", "Thresholds", "Tilings", "Kernels",
                          "Failures", "To paste", "Appendix", "Provenance and method"));
  EXPECT_EQ(document["blocks"].back()["text"], "tilescope replay s.json");
  EXPECT_EQ(document["trials"][0]["label"], "measured");
  EXPECT_THAT(document["blocks"].dump(),
              AllOf(HasSubstr(nlohmann::json(kName).dump()), HasSubstr("struct MeanTiling")));
}

TEST_F(Report, NamesStayTextInMarkdownAndInASpreadsheet) {
  EXPECT_THAT(report("r.md"),
              AllOf(Not(HasSubstr("<script")), HasSubstr(R"(&lt;/script&gt;"a'\|b \`中文 |)")));
  const std::string csv = report("r.csv");
  EXPECT_THAT(csv, AllOf(Not(HasSubstr(",\"=")),
                         HasSubstr("\"'=1+1</script><script>alert(1)</script>\"\"a'|b\n`中文\"")));
}

TEST_F(Report, ThePdfHasTheSameText) {
  if (!fs::exists(programFolder() / "tilescope-pdf")) GTEST_SKIP() << "built without the window";
  report("r.pdf");
  EXPECT_THAT(must(shell(folder_, "pdftotext -raw r.pdf - | tr -d ' \\n'; pdfimages -list r.pdf")),
              AllOf(HasSubstr("=1+1</script><script>alert(1)"), HasSubstr("`中"),
                    HasSubstr("float32"), HasSubstr("tilescopereplays.json"), HasSubstr("image")));
}

TEST_F(Report, OpensInABrowserWithNoErrorAndNoRequest) {
  const auto open = [&](const char* page) {
    return must(
        shell(folder_,
              fmt::format("python3 {} {}",
                          shellWord((sourceFolder() / "tests/support/open_in_browser.py").string()),
                          page)));
  };
  report("r.html");
  EXPECT_THAT(open("r.html"),
              AllOf(Not(HasSubstr("PROBLEM")), HasSubstr("<script>alert(1)</script>"),
                    HasSubstr("Provenance")));
  folder_.write("bad.html", "<img src=absent.png><script>console.error('oops')</script>");
  EXPECT_THAT(open("bad.html"), AllOf(HasSubstr("PROBLEM request"), HasSubstr("PROBLEM console")));
}

TEST_F(Report, ComparesTwoSessions) {
  const std::string model = example("recommender.onnx");
  for (const auto& [session, dims] :
       {std::pair("a.json", "batch=-1"), std::pair("b.json", "batch=4")}) {
    run({"run", model, "--node", "items/pool", "--dim", dims, "--dim", "history=5", "--session",
         folder_ / session, "--knob", session[0] == 'a' ? "cores=1" : "cores=2"});
  }
  run({"report", folder_ / "b.json", "--against", folder_ / "a.json", "-o", folder_ / "c.md"});
  EXPECT_THAT(contentOf(folder_ / "c.md"),
              AllOf(HasSubstr("| turned static | user/pool |"), HasSubstr("cores=2"),
                    HasSubstr("not measured in turn")));
  EXPECT_EQ(command({"report", folder_ / "b.json", "--against", folder_ / "a.json", "-o",
                     folder_ / "a.json"})
                .status,
            2);
}

}  // namespace
}  // namespace tilescope
