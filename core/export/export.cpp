#include "export/export.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "analysis/node_workload.h"
#include "base/files.h"
#include "base/text.h"
#include "draw/dot.h"
#include "draw/svg.h"
#include "export/code_exports.h"
#include "export/ge_export.h"
#include "export/junit.h"
#include "op/plan_drawings.h"
#include "report/json.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

}  // namespace

Result<std::string> checkFormat(const fs::path& path, const std::vector<std::string>& formats) {
  std::string extension = lowerCase(path.extension().string());
  if (std::ranges::count(formats, extension) == 0) {
    return fail(Errc::UnknownFormat, "{}: the name must end in {}", path.string(),
                join(formats, ", "));
  }
  return extension;
}

Status exportPartition(const Session& session, const fs::path& path, const std::stop_token& stop) {
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  const std::string format = TS_TRY(checkFormat(path, kPartitionFormats));
  if (format == ".txt") return writeFile(path, TS_TRY(makeGeDump(analysis)));
  if (format == ".json") return writeFile(path, prettyJson(fullPartitionJson(analysis)));
  if (format == ".svg") return exportNodes(session, nodesToDraw(analysis.graph()), path, stop);
  std::vector<NodeId> nodes(analysis.graph().nodes.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  return exportNodes(session, nodes, path, stop);
}

Status exportNodes(const Session& session, const std::vector<NodeId>& nodes, const fs::path& path,
                   const std::stop_token& stop) {
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  const std::string format = TS_TRY(checkFormat(path, kNodeFormats));
  if (format == ".dot") return writeFile(path, dotOf(analysis, nodes));
  if (format == ".json")
    return writeFile(path, prettyJson({{"nodes", nodesJson(analysis, nodes)}}));
  return writeFile(path, svgOf(analysis, TS_TRY(drawNodes(analysis, nodes, Grouping::None, stop)),
                               Colouring(analysis, ColourBy::Cluster)));
}

Status exportTimes(const Session& session, const std::vector<double>& timesUs,
                   const fs::path& path) {
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  TS_TRY(checkFormat(path, {".svg"}));
  const Picture picture =
      TS_TRY(drawNodes(analysis, nodesToDraw(analysis.graph()), Grouping::None));
  return writeFile(path, svgOf(analysis, picture, Colouring(analysis, ColourBy::Time, timesUs)));
}

Status exportTiling(const OperatorSet& operators, const Tiling& tiling, const fs::path& path) {
  if (!tiling.plan) return Failure(tiling.plan.error());
  const std::string format = TS_TRY(checkFormat(path, kTilingFormats));
  const auto& bytes = tiling.plan->launch.tiling;
  return writeFile(path, format == ".bin"    ? std::string(bytes.begin(), bytes.end())
                         : format == ".json" ? prettyJson(tilingJson(tiling))
                         : format == ".svg"  ? svgOf(drawTiling(operators, tiling))
                                             : recordInCpp(tiling));
}

Status exportThresholds(const Thresholds& thresholds, const fs::path& path) {
  const std::string format = TS_TRY(checkFormat(path, kCodeFormats));
  return writeFile(path, format == ".json" ? prettyJson(thresholds) : thresholdsInCpp(thresholds));
}

Status exportJunit(const Replay& replay, const fs::path& path) {
  TS_TRY(checkFormat(path, {".xml"}));
  return writeFile(path, junitOf(replay));
}

}  // namespace tilescope
