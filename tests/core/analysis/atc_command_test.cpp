#include "analysis/atc_command.h"

#include "base/text.h"
#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using Flags = std::map<std::string, std::string>;
using Sizes = std::vector<std::string_view>;

Flags flagsIn(const std::string& line) {
  const std::vector<std::string> words = must(shellWords(line));
  EXPECT_EQ(words.at(0), "atc");
  Flags flags;
  for (const std::string& word : std::span(words).subspan(1)) {
    const size_t sign = word.find('=');
    EXPECT_TRUE(flags.emplace(word.substr(0, sign), word.substr(sign + 1)).second) << word;
  }
  return flags;
}

void expectLegalGears(const Flags& flags, const std::vector<Sizes>& shapes) {
  const bool isBatch = flags.contains("--dynamic_batch_size");
  const bool isImage = flags.contains("--dynamic_image_size");
  ASSERT_LE(isBatch + isImage + flags.contains("--dynamic_dims"), 1);
  if (!isBatch && !isImage && !flags.contains("--dynamic_dims")) return;
  EXPECT_THAT(flags.at("--input_shape"), Not(HasSubstr("~")));
  size_t free = 0;
  for (const Sizes& shape : shapes) {
    const auto own = std::ranges::count(shape, "-1");
    free += own;
    EXPECT_TRUE(!isBatch || (!shape.empty() && own == (shape[0] == "-1" ? 1 : 0)));
    EXPECT_TRUE(!isImage || own == 0 ||
                (shape.size() == 4 && own == 2 && shape[2] == "-1" && shape[3] == "-1"));
  }
  const Sizes gears =
      isBatch ? splitAt(flags.at("--dynamic_batch_size"), ",")
              : splitAt(flags.at(isImage ? "--dynamic_image_size" : "--dynamic_dims"), ";");
  EXPECT_TRUE(gears.size() >= 2 && gears.size() <= 100);
  EXPECT_EQ(std::set(gears.begin(), gears.end()).size(), gears.size());
  for (const std::string_view gear : gears) {
    const std::vector<int64_t> sizes = parseIntegerList(gear).value();
    EXPECT_EQ(sizes.size(), isBatch ? 1 : isImage ? 2 : free);
    EXPECT_GE(std::ranges::min(sizes), 1);
  }
  EXPECT_TRUE(isBatch || isImage || flags.at("--input_format") == "ND");
}

/// The rules of ATC's manual and source, written out apart from the code that makes commands.
void expectAtcAccepts(const json& document, const json& inputs) {
  const std::string line = document.at("atc_command");
  SCOPED_TRACE(line);
  Flags flags = flagsIn(line);
  for (const auto& [name, value] : flags) {
    EXPECT_THAT(splitAt("--framework --model --output --soc_version --input_shape --input_format "
                        "--dynamic_batch_size "
                        "--dynamic_image_size --dynamic_dims --topo_sorting_mode "
                        "--static_model_ops_lower_limit",
                        " "),
                Contains(name));
  }
  EXPECT_EQ(flags["--framework"], "5");
  EXPECT_THAT(flags["--model"], testing::EndsWith(".onnx"));
  EXPECT_THAT(flags["--output"], testing::MatchesRegex("[A-Za-z0-9_-]+"));
  EXPECT_EQ(flags["--soc_version"], "Ascend910B4");
  EXPECT_NE(flags["--topo_sorting_mode"], "1");
  EXPECT_NE(flags["--static_model_ops_lower_limit"], "4");
  EXPECT_EQ(!flags["--static_model_ops_lower_limit"].empty(),
            document["atc_notes"].dump().find("CANN 9.2") != std::string::npos);

  const Sizes items = splitAt(flags.at("--input_shape"), ";");
  ASSERT_EQ(items.size(), inputs.size());
  std::vector<Sizes> shapes;
  for (size_t i = 0; i < items.size(); ++i) {
    const size_t colon = items[i].rfind(':');
    EXPECT_EQ(items[i].substr(0, colon), inputs[i]["name"].get<std::string>());
    std::erase(shapes.emplace_back(splitAt(items[i].substr(colon + 1), ",")), "");
    EXPECT_EQ(shapes.back().size(), inputs[i]["shape"].size());
    for (const std::string_view size : shapes.back())
      EXPECT_THAT(std::string(size), testing::MatchesRegex("-1|[0-9]+(~[0-9]+)?"));
  }
  expectLegalGears(flags, shapes);
}

/// Returns whether the model has a free dimension, and gears were found for it.
bool expectAllCommandsAccepted(const std::string& model) {
  SCOPED_TRACE(model);
  const json inspected = command({"inspect", model, "--json"}).json();
  const auto dims = inspected["free_dimensions"].get<std::vector<std::string>>();
  const auto hasRank = [](const json& input) { return input["shape"].is_array(); };
  if (dims.empty()) return false;
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--soc", "ascend910b4", "--json"});
    return command(words).json();
  };
  if (!std::all_of(inspected["inputs"].begin(), inspected["inputs"].end(), hasRank)) {
    EXPECT_THAT(run({"partition", model})["atc_notes"].dump(), HasSubstr("give --input-shape"));
    return false;
  }
  expectAtcAccepts(
      run({"partition", model, "--dim", dims.front() + "=1~8", "--static-ops-lower-limit", "6"}),
      inspected["inputs"]);
  const json sweep = run({"sweep", model});
  expectAtcAccepts(sweep, inspected["inputs"]);
  for (const json& outcome : sweep["outcomes"]) expectAtcAccepts(outcome, inspected["inputs"]);

  std::string csv = "\"" + join(dims, "\",\"") + "\"\n";
  for (const int64_t size : {1, 64, 128})
    csv += join(std::vector<int64_t>(dims.size(), size), ",") + "\n";
  const TempFolder folder;
  const json gears = run({"gears", folder.write("requests.csv", csv), "--model", model});
  if (gears.contains("error")) {
    EXPECT_THAT(gears["message"], HasSubstr("cannot run at the gear"));
    return false;
  }
  expectAtcAccepts(gears, inspected["inputs"]);
  return true;
}

TEST(AtcCommand, IsAcceptedForOurOwnModels) {
  const TempFolder folder;
  EXPECT_TRUE(expectAllCommandsAccepted(example("recommender.onnx")));
  for (const std::string inputs : {"float[batch,8] x", "float[batch,8] x, float s",
                                   "float[1,3,h,w] x, float[2] z", "float[1,h,w,3] x"}) {
    EXPECT_TRUE(expectAllCommandsAccepted(folder.write(
        "my model v1.om.onnx", onnxBytes("g (" + inputs + ") => (float y) { y = Relu(x) }"))));
  }
}

TEST(AtcCommand, IsAcceptedForEveryCorpusModelWithAFreeDimension) {
  TS_NEED_SHARED();
  int geared = 0;
  for (const auto& file : fs::recursive_directory_iterator(sharedFolder() / "corpus/onnx")) {
    if (file.path().string().ends_with(".onnx") || file.path().string().ends_with(".onnx.gz"))
      geared += expectAllCommandsAccepted(file.path()) ? 1 : 0;
  }
  EXPECT_GE(geared, 10);
}

TEST(AtcCommand, IsLeftOutWhereAtcCannotGiveTheCut) {
  const std::string model = onnxBytes("g (float[n] x) => (int64 y) { y = NonZero(x) }");
  const auto note = [&](const Settings& settings, const char* soc) {
    const AtcCommand made = makeAtcCommand(analyse(model, settings), {"m.onnx", soc});
    return made.text + made.notes.at(0).text();
  };
  EXPECT_THAT(note({.assumptions = {.removedCauses = {"node:NonZero_y"}}}, "Ascend910B1"),
              testing::MatchesRegex("there is no.*rewritten first"));
  EXPECT_THAT(note({}, "Ascend310B1"), testing::MatchesRegex("there is no.*takes no ranges.*"));
  EXPECT_THAT(makeAtcCommand(analyse(geDump("x Data | a Op x")), {"m.txt"}).text, IsEmpty());
}

TEST(AtcCommand, HoldsOnlyWhatDiffersFromTheDefaults) {
  EXPECT_EQ(makeAtcCommand(analyse(onnxBytes("g (float[2] x) => (float y) { y = Relu(x) }")),
                           {"m.onnx", "Ascend910B1"})
                .text,
            "atc --framework=5 --model=m.onnx --output=m --soc_version=Ascend910B1");
}

TEST(AtcCommand, ComesAlsoForTheDefaultThreshold) {
  const json sweep =
      command({"sweep", example("recommender.onnx"), "--static-launch-us", "0", "--json"}).json();
  EXPECT_THAT(sweep["atc_command"], HasSubstr("--static_model_ops_lower_limit"));
  EXPECT_THAT(sweep["at_default_threshold"]["atc_command"],
              Not(HasSubstr("--static_model_ops_lower_limit")));
}

TEST(AtcParser, ProblemsNameTheOpsetOrTheNodes) {
  const auto problems = [](const std::string& node, int opset) {
    std::string text;
    for (const Message& each : findParserProblems(
             analyse(onnxBytes("g (float[2] x) => (float y) { y = " + node + "(x) }", opset))))
      text += each.text();
    return text;
  };
  EXPECT_EQ(problems("Relu", 18), "");
  EXPECT_EQ(problems("ReduceL2", 17), "");
  EXPECT_THAT(problems("Relu", 20), HasSubstr("opset 20"));
  EXPECT_THAT(problems("ReduceL2", 18), HasSubstr("ReduceL2_y"));
  EXPECT_THAT(problems("DynamicQuantizeLinear", 13), HasSubstr("DynamicQuantizeLinear_y"));
  EXPECT_THAT(problems("com.microsoft.Gelu", 13), HasSubstr("plug-in"));
}

}  // namespace
}  // namespace tilescope
