#include "session/export.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/files.h"
#include "base/text.h"
#include "report/documents.h"
#include "report/exports.h"
#include "report/html_report.h"
#include "session/node_workload.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kStoredTrialsPerWorkload = 50;

/// Returns the extension.
Result<std::string> checkTarget(const Session& session, const fs::path& path,
                                const std::vector<std::string>& formats) {
  std::error_code absent;
  if (fs::equivalent(path, session.graphPath, absent) ||
      fs::equivalent(path, session.file, absent)) {
    return fail("unwritable_file", "{}: the output would overwrite the input", path.string());
  }
  std::string extension = lowerCase(path.extension().string());
  if (std::ranges::count(formats, extension) == 0) {
    return fail("unknown_format", "{}: the name must end in {}", path.string(),
                join(formats, ", "));
  }
  return extension;
}

/// Those of the runs; for a graph that has none, those of its nodes.
std::map<std::string, Workload> workloadsOf(const Session& session, const OperatorSet& operators) {
  std::map<std::string, Workload> workloads;
  for (const SessionRun& run : session.runs)
    workloads.emplace(run.order.workload.text(), run.order.workload);
  if (!session.analysis || !session.runs.empty()) return workloads;
  for (NodeId id = 0; id < std::ssize(session.analysis->graph().nodes); ++id) {
    if (const auto work = workloadOf(*session.analysis, id, operators))
      workloads.emplace(work->text(), *work);
  }
  return workloads;
}

Result<std::vector<Trial>> trialsOf(const Workbench& workbench, const Session& session) {
  std::vector<Trial> trials = session.trials();
  for (const auto& [text, workload] : workloadsOf(session, workbench.operators())) {
    std::ranges::move(TS_TRY(workbench.history(workload, kStoredTrialsPerWorkload)),
                      std::back_inserter(trials));
  }
  std::set<std::string> seen;
  std::erase_if(trials, [&](const Trial& trial) { return !seen.insert(trial.id).second; });
  std::ranges::stable_sort(
      trials, {}, [](const Trial& trial) { return std::pair(trial.workload.text(), trial.time); });
  return trials;
}

}  // namespace

Status exportReport(const Workbench& workbench, const Session& session, const fs::path& path,
                    const std::stop_token& stop) {
  TS_TRY(checkTarget(session, path, {".html", ".htm"}));
  ReportContent content{(session.analysis ? session.graphPath : session.file).filename(),
                        session.analysis};
  content.trials = TS_TRY(trialsOf(workbench, session));
  if (!session.file.empty())
    content.replayCommand = "tilescope replay " + shellWord(session.file.filename().string());
  return writeFile(path, TS_TRY(htmlReport(content, stop)));
}

Status exportCut(const Session& session, const fs::path& path, const std::stop_token& stop) {
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  const std::string format = TS_TRY(checkTarget(session, path, {".txt", ".dot", ".svg", ".json"}));
  if (format == ".txt") return writeFile(path, TS_TRY(geDumpOf(analysis)));
  if (format == ".json") return writeFile(path, prettyJson(partitionExport(analysis)));
  if (format == ".svg") return exportNodes(session, nodesToDraw(analysis.graph()), path, stop);
  std::vector<NodeId> nodes(analysis.graph().nodes.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  return exportNodes(session, nodes, path, stop);
}

Status exportNodes(const Session& session, const std::vector<NodeId>& nodes, const fs::path& path,
                   const std::stop_token& stop) {
  const Analysis analysis = TS_TRY(session.requireAnalysis());
  const std::string format = TS_TRY(checkTarget(session, path, {".dot", ".svg", ".json"}));
  if (format == ".dot") return writeFile(path, dotOf(analysis, nodes));
  if (format == ".json")
    return writeFile(path, prettyJson({{"nodes", nodesDocument(analysis, nodes)}}));
  return writeFile(path, svgOf(analysis, TS_TRY(drawNodes(analysis.graph(), nodes, stop))));
}

}  // namespace tilescope
