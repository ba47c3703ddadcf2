#include "import/dump_folder.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <set>

#include "base/text.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

// The exact input to partitioning; then GE's own cut; then ever earlier guesses at that input.
constexpr auto kStagesByUse = std::to_array<std::string_view>(
    {"Before_DSP", "After_DSP", "AfterDynamicShapePartition", "PreRunAfterOptimizeSubgraph",
     "Build", "AfterUnfoldSubgraphs", "AfterHostcpuEngineUpdatePass", "AfterEnginePlacer",
     "PreRunAfterOptimizeAfterStage1", "PreRunAfterPrepare", "AfterInfershape"});

constexpr const char* kVariables = "DUMP_GE_GRAPH=2 DUMP_GRAPH_LEVEL=\"_DSP|Build\"";

std::vector<DumpFile> dumpsIn(const fs::path& folder, std::set<fs::path>* subfolders) {
  std::vector<DumpFile> files;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (entry.is_directory(error)) {
      if (subfolders != nullptr) subfolders->insert(entry.path());
    } else if (auto name = parseDumpName(entry.path().filename().string())) {
      files.push_back({entry.path(), std::move(*name)});
    }
  }
  return files;
}

/// TorchAir names its dumps dynamo_<stage>_<time>.txt, but users rename them, so any text file that
/// starts as a GE graph counts. They are in order of name, and one of an optimized graph is best.
DumpFolder findTorchAirDumps(const fs::path& folder) {
  DumpFolder dumps;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() != ".txt" || !entry.is_regular_file(error)) continue;
    std::string start(1024, '\0');
    std::ifstream(entry.path()).read(start.data(), std::ssize(start));
    const auto opensNode = [](std::string_view line) { return line.starts_with("op {"); };
    if (std::ranges::none_of(splitAt(start, "\n"), opensNode)) continue;
    dumps.files.push_back({entry.path(), {true, 0, std::nullopt, entry.path().stem()}});
  }
  std::ranges::sort(dumps.files, {}, &DumpFile::path);
  const auto isOptimized = [&](size_t i) {
    return dumps.files[i].name.stage.find("optimized") != std::string::npos;
  };
  for (size_t i = 0; i < dumps.files.size(); ++i) {
    dumps.files[i].name.index = static_cast<int64_t>(i);
    if (isOptimized(i) || !isOptimized(dumps.best)) dumps.best = i;
  }
  dumps.advice = {"these dumps are from before GE ran; for the exact cut, run with {}", kVariables};
  return dumps;
}

/// The two forms are numbered separately, so a `ge_onnx` file follows the nearest earlier stage
/// that both have.
std::vector<DumpFile> inWritingOrder(std::vector<DumpFile> files) {
  std::ranges::sort(files, {},
                    [](const DumpFile& file) { return std::tie(file.name.index, file.path); });
  const auto stageOf = [](const DumpFile& file) {
    return std::pair(file.name.graphId, file.name.stage);
  };
  std::map<std::pair<std::optional<int64_t>, std::string>, int64_t> protoIndices;
  for (const DumpFile& file : files) {
    if (file.name.isProto) protoIndices.emplace(stageOf(file), file.name.index);
  }
  std::multimap<std::pair<int64_t, bool>, DumpFile> ordered;
  std::optional<int64_t> anchor;
  for (DumpFile& file : files) {
    const auto twin = protoIndices.find(stageOf(file));
    if (!file.name.isProto && twin != protoIndices.end()) {
      anchor = twin->second;
      continue;
    }
    const int64_t place = file.name.isProto ? file.name.index : anchor.value_or(file.name.index);
    ordered.emplace(std::pair(place, !file.name.isProto), std::move(file));
  }
  files.clear();
  for (auto& [place, file] : ordered) files.push_back(std::move(file));
  return files;
}

}  // namespace

Result<DumpFolder> scanDumpFolder(const fs::path& folder) {
  std::set<fs::path> subfolders;
  std::vector<DumpFile> files = dumpsIn(folder, &subfolders);
  for (auto inner = subfolders.rbegin(); files.empty() && inner != subfolders.rend(); ++inner) {
    files = dumpsIn(*inner, nullptr);
  }
  if (files.empty()) {
    if (DumpFolder dumps = findTorchAirDumps(folder); !dumps.files.empty()) return dumps;
    return fail(Errc::NoDumps,
                "{}: not a folder with ge_proto_* or ge_onnx_* dumps, or TorchAir's txt dumps; "
                "compile with {}",
                folder.string(), kVariables);
  }
  DumpFolder dumps{inWritingOrder(std::move(files))};
  // Of equally useful stages, the largest file is the main graph and not a helper.
  const auto merit = [](const DumpFile& file) {
    const auto* known = std::ranges::find(kStagesByUse, file.name.stage);
    std::error_code error;
    const auto bytes = static_cast<int64_t>(fs::file_size(file.path, error));
    return std::tuple(kStagesByUse.end() - known, file.name.isProto,
                      known != kStagesByUse.end() ? bytes : 0, file.name.index);
  };
  dumps.best = std::ranges::max_element(dumps.files, {}, merit) - dumps.files.begin();
  if (dumps.files[dumps.best].name.stage != kStagesByUse.front()) {
    dumps.advice = {"there is no Before_DSP stage; to try other options exactly, compile with {}",
                    kVariables};
  }
  return dumps;
}

}  // namespace tilescope
