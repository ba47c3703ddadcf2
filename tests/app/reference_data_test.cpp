// Tilescope against results from CANN's own code and from ONNX Runtime, and against real files.

#include <algorithm>
#include <iostream>

#include "base/text.h"
#include "import/import.h"
#include "run/sampling.h"
#include "support/command.h"
#include "support/estimate_scores.h"
#include "support/support.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

TEST(ReferenceData, EveryTilingRowAgrees) {
  TS_NEED_SHARED();
  for (const std::string op : {"bincount", "broadcast", "matmul", "mean", "split"}) {
    const TempFolder folder;
    const auto rows =
        jsonLinesOf(op == "matmul" ? sharedFolder() / "oracle/matmul/tiling.jsonl.gz"
                                   : sharedFolder() / "oracle/tiling" / (op + ".jsonl"));
    std::string requests;
    for (Json row : rows) {
      for (const char* answer : {"expect", "refuse", "asserted", "upstream", "kernel_writes"})
        row.erase(answer);
      requests += row.dump() + "\n";
    }
    const auto answers = jsonLinesOf(
        folder.write("out", command({"tile", "--requests", folder.write("in", requests)}).out));
    ASSERT_EQ(answers.size(), rows.size());
    for (size_t i = 0; i < rows.size(); ++i) {
      const json expected = rows[i].contains("refuse") ? json{{"refuse", rows[i]["refuse"]}}
                                                       : json{{"result", rows[i]["expect"]}};
      EXPECT_EQ(json(answers[i]), expected) << rows[i];
    }
  }
}

TEST(ReferenceData, TheEstimatesAreAsGoodAsTheManualSays) {
  TS_NEED_SHARED();
  const auto scoresOf = [](const char* file) {
    return must(scoreEstimates(contentOf(sharedFolder() / "oracle" / file)));
  };
  const EstimateScores products = scoresOf("matmul/times.csv");
  EXPECT_LE(quantile(products.errors, 0.5), 0.125);
  EXPECT_LE(quantile(products.errors, 0.9), 0.405);
  EXPECT_THAT(scoresOf("matmul/sweeps.csv").losses,
              testing::AllOf(testing::SizeIs(7),
                             testing::Each(testing::Pair(testing::_, testing::Le(0.15)))));
  const EstimateScores kernels = scoresOf("timing/cases.jsonl");
  EXPECT_GE(kernels.rightPairs, 102);
  EXPECT_LE(kernels.wrongPairs, 1);
  const auto cases = jsonLinesOf(sharedFolder() / "oracle/timing/cases.jsonl");
  for (size_t i = 0; i < cases.size(); ++i)
    EXPECT_NEAR(
        kernels.rows.at(i)["estimated_us"].get<double>() / cases[i]["model_us"].get<double>(), 1,
        0.02)
        << cases[i]["id"];
}

TEST(ReferenceData, EveryProductOfTheExportedModelsCanBeTuned) {
  TS_NEED_SHARED();
  int64_t products = 0;
  for (const auto& entry : std::filesystem::directory_iterator(sharedFolder() / "oracle/shapes")) {
    const std::string name = entry.path();
    if (!name.ends_with(".truth.json.gz")) continue;
    const TempFolder folder;
    const json truth = json::parse(contentOf(name));
    const std::string model =
        folder.write("m.onnx", contentOf(name.substr(0, name.size() - 14) + ".onnx.gz"));
    std::vector<std::string> words = {"workloads", model, "--json"};
    for (const auto& [dim, size] : truth["bindings"][0]["dims"].items())
      words.push_back("--dim=" + dim + "=" + size.dump());
    const json listed = command(words).json();
    std::set<std::string> tunable;
    for (const json& each : listed["workloads"]) {
      if (each["workload"]["op"] == "matmul" && each["bytes"] > 0)
        tunable.insert(each["nodes"].begin(), each["nodes"].end());
    }
    const Graph graph = must(importGraph(model));
    for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
      const Node& node = graph.nodes[id];
      if (node.type != "MatMul" && node.type != "Gemm") continue;
      if (std::ranges::count(truth["data_dependent"],
                             json(graph.tensors[node.outputs.front()].name)) > 0)
        continue;
      EXPECT_TRUE(tunable.contains(graph.pathOf(id))) << name << " " << node.name;
      ++products;
    }
  }
  EXPECT_GT(products, 900);
}

std::vector<std::string> flagsOf(const Json& options) {
  std::vector<std::string> flags;
  for (const auto& [name, value] : options.items()) {
    std::ranges::replace(flags.emplace_back("--" + name), '_', '-');
    if (value.is_array()) flags.push_back(join(value.get<std::vector<std::string>>(), ","));
    if (value.is_string()) flags.push_back(value);
    if (value.is_number()) flags.push_back(value.dump());
  }
  return flags;
}

TEST(ReferenceData, EveryPartitionRunAgrees) {
  TS_NEED_SHARED();
  const fs::path folder = sharedFolder() / "oracle/partition";
  const auto runs = jsonLinesOf(folder / "expected.jsonl");
  ASSERT_FALSE(runs.empty());
  for (const Json& run : runs) {
    std::vector<std::string> words = flagsOf(run["options"]);
    words.insert(
        words.begin(),
        {"partition", "--json", folder / "graphs" / (run["graph"].get<std::string>() + ".txt.gz")});
    SCOPED_TRACE(join(words, " "));
    const CommandResult result = command(words);
    EXPECT_EQ(result.status, run.contains("error") ? 1 : 0) << result.err;
    for (const char* key : {"error", "clusters", "unknown_graphs", "cyclic"}) {
      EXPECT_EQ(result.json().value(key, json()), json(run.value(key, Json()))) << key;
    }
  }
}

TEST(ReferenceData, EveryCorpusFileOpensUnderAnyName) {
  TS_NEED_SHARED();
  for (const char* corpus : {"corpus/ge", "corpus/onnx"}) {
    const json manifest = json::parse(contentOf(sharedFolder() / corpus / "manifest.json"));
    for (const json& entry : manifest["files"]) {
      SCOPED_TRACE(entry["file"]);
      const TempFolder folder;
      fs::copy(sharedFolder() / corpus / entry["file"].get<std::string>(), folder / "holiday.jpg");
      const CommandResult result = command({"inspect", folder / "holiday.jpg", "--json"});
      ASSERT_EQ(result.status, 0) << result.err;
      const json document = result.json();
      EXPECT_EQ(document["format"], entry.value("format", "onnx"));
      // The manifest of the ONNX files lacks the counts that only a dump has.
      std::vector<const char*> counts = {"graphs", "top_level_nodes", "total_nodes"};
      if (entry.contains("format"))
        counts.insert(counts.end(),
                      {"data_edges", "control_edges", "nodes_with_unknown_output_dims"});
      for (const char* count : counts) EXPECT_EQ(document.at(count), entry.at(count)) << count;
    }
  }
}

struct Score {
  int64_t scored = 0, resolved = 0, wrong = 0;
};

/// Nothing if the size is not inferred, or rests on data. Goes through the printed form.
std::optional<int64_t> evaluate(const Shapes& shapes, const Expr& dim, const json& dims) {
  if (!shapes.isExpressible(dim)) return std::nullopt;
  if (dims.contains(dim.text())) return dims[dim.text()].get<int64_t>();
  const auto valueOf = [&](const std::string& name) {
    return dims.contains(name) ? std::optional<Expr>(dims[name].get<int64_t>()) : std::nullopt;
  };
  return must(parseExpr(dim.text(), 0)).substitute(valueOf).constant();
}

/// Scores each tensor once, over all of `bindings`.
void scoreShapes(const Graph& graph, const Shapes& shapes, const json& truth, const json& bindings,
                 Score& score) {
  const auto dataDependent = truth["data_dependent"].get<std::set<std::string>>();
  for (TensorId id = 0; id < std::ssize(graph.tensors); ++id) {
    const std::string& name = graph.tensors[id].name;
    if (!bindings[0]["shapes"].contains(name)) continue;
    const auto& dims = shapes.tensors[id].dims;
    if (dataDependent.contains(name)) {
      for (const int64_t axis : truth["seen_to_vary"].value(name, json::array())) {
        EXPECT_FALSE(dims && (axis < 0 || (*dims)[axis].isConstant()))
            << name << " varies in axis " << axis;
      }
      continue;
    }
    bool isResolved = dims.has_value();
    bool isWrong = false;
    for (const json& binding : bindings) {
      const json& expected = binding["shapes"][name];
      isWrong |= dims && dims->size() != expected.size();
      for (size_t axis = 0; dims && !isWrong && axis < dims->size(); ++axis) {
        const auto size = evaluate(shapes, (*dims)[axis], binding["dims"]);
        isResolved &= size.has_value();
        isWrong |= size && *size != expected[axis];
      }
    }
    EXPECT_FALSE(isWrong) << name << " is " << shapes.shapeText(id) << ", not "
                          << bindings[0]["shapes"][name];
    ++score.scored;
    score.wrong += isWrong ? 1 : 0;
    score.resolved += isResolved && !isWrong ? 1 : 0;
  }
}

TEST(ReferenceData, ShapesEqualThoseAtRunTime) {
  TS_NEED_SHARED();
  Score bound;
  Score free;
  for (const auto& file : fs::directory_iterator(sharedFolder() / "oracle/shapes")) {
    if (!file.path().string().ends_with(".onnx.gz")) continue;
    SCOPED_TRACE(file.path());
    const Graph graph = must(importGraph(file.path()));
    const json truth = json::parse(contentOf(
        file.path().parent_path() / (file.path().stem().stem().string() + ".truth.json.gz")));
    scoreShapes(graph, must(inferShapes(graph, {}, {.ignoreStoredShapes = true})), truth,
                truth["bindings"], free);
    for (const json& each : truth["bindings"]) {
      Binding binding;
      for (const auto& [name, size] : each["dims"].items())
        binding.dims[name] = DimRange::fixed(size);
      scoreShapes(graph, must(inferShapes(graph, binding, {.ignoreStoredShapes = true})), truth,
                  json::array({each}), bound);
    }
  }
  std::cout << "bound: " << bound.resolved << " of " << bound.scored << "; free: " << free.resolved
            << " of " << free.scored << "\n";
  EXPECT_GT(bound.scored, 0);
  // As the README claims.
  EXPECT_EQ(bound.resolved, bound.scored);
  EXPECT_GE(10'000 * free.resolved, 9'999 * free.scored);
}

TEST(ReferenceData, TextDetectorGoesFromCutToReplay) {
  TS_NEED_SHARED();
  const TempFolder folder;
  const std::string model = sharedFolder() / "corpus/onnx/ppocr_v4_det.onnx.gz";
  const json free = command({"partition", model, "--json"}).json();
  EXPECT_EQ(free["static_nodes"], 0);
  EXPECT_THAT(free["unknown_graphs"], Not(IsEmpty()));
  const json fixed =
      command({"partition", model, "--input-shape", "x:1,3,640,640", "--json"}).json();
  EXPECT_EQ(fixed["dynamic_nodes"], 0);
  EXPECT_THAT(fixed["unknown_graphs"], IsEmpty());

  for (const char* knob : {"cores=72", "cores=4"}) {
    const json run = command({"run", model, "--input-shape", "x:1,3,640,640", "--node",
                              "p2o.GlobalAveragePool.0", "--knob", knob, "--db", folder / "t.db",
                              "--session", folder / "s.json", "--json"})
                         .json();
    EXPECT_EQ(run["trials"][0]["verdict"], "ok") << run;
    EXPECT_EQ(run["trials"][0]["workload"]["op"], "mean");
  }
  const CommandResult replay =
      command({"replay", folder / "s.json", "--db", folder / "t.db", "--json", kAnySlowdown});
  EXPECT_EQ(replay.status, 0) << replay.err;
  EXPECT_EQ(replay.json()["trials"].size(), 2);
  EXPECT_EQ(command({"db", "--db", folder / "t.db", "--json"}).json()["trials"].size(), 4);
}

TEST(ReferenceData, ExplainsLlamaByItsDimensionsTogether) {
  TS_NEED_SHARED();
  const json explanation =
      command(
          {"explain", sharedFolder() / "corpus/onnx/exported/llama_80_layers.onnx.gz", "--json"})
          .json();
  const json& best = explanation["sets"][0];
  ASSERT_EQ(best["causes"].size(), 2);
  EXPECT_EQ(best["causes"][0]["key"], "dim:batch");
  EXPECT_EQ(best["causes"][1]["key"], "dim:seq");
  EXPECT_EQ(best["frees"], explanation["dynamic_nodes"]);
}

TEST(ReferenceData, ExplainsMaskRcnnByItsDataDependentOperators) {
  TS_NEED_SHARED();
  const json explanation =
      command({"explain", sharedFolder() / "corpus/onnx/exported/maskrcnn.onnx.gz", "--input-shape",
               "image:3,800,800", "--json"})
          .json();
  std::set<std::string> types;
  for (const json& cause : explanation["causes"]) {
    EXPECT_EQ(cause["kind"], "data_dependent") << cause;
    types.insert(cause["type"]);
  }
  EXPECT_THAT(types, testing::IsSupersetOf({"NonMaxSuppression", "NonZero"}));
}

}  // namespace
}  // namespace tilescope
