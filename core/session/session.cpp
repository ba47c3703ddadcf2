#include "session/session.h"

#include <algorithm>

#include "base/files.h"
#include "base/hash.h"
#include "base/sorted.h"
#include "import/dump_folder.h"
#include "import/import.h"
#include "session/opening.h"
#include "session/session_file.h"

namespace tilescope {
namespace fs = std::filesystem;

SessionFix SessionFix::of(const Settings& settings, const FixOptions& options,
                          const FixPlan& plan) {
  SessionFix fix{settings, options, {}, plan.digest()};
  for (const AppliedRewrite& rewrite : plan.rewrites) fix.rewrites[rewrite.kind] = rewrite.count;
  return fix;
}

Result<Analysis> Session::requireAnalysis() const {
  if (!analysis) return fail(Errc::NoGraph, "{}: this session has no graph", file.string());
  return *analysis;
}

AtcTarget Session::atcTarget(const std::string& otherSoc) const {
  if (!otherSoc.empty()) return {graphPath, otherSoc};
  const auto own = findSoc(soc);
  return own && own->kind == Soc::Kind::Ascend ? AtcTarget{graphPath, soc} : AtcTarget{graphPath};
}

void Session::addKernelsOf(const OperatorSet& operators) {
  for (const Operator& op : operators.all()) {
    if (op.userKernel) kernels.push_back(op.manifest);
  }
  sortUnique(kernels);
}

std::vector<Trial> Session::trials() const {
  std::vector<Trial> all;
  for (const SessionRun& run : runs) std::ranges::move(run.trials(), std::back_inserter(all));
  for (const SessionTuning& each : tunings)
    std::ranges::copy(each.tuning.finals, std::back_inserter(all));
  return all;
}

std::vector<ModelRun> Session::modelRuns() const {
  std::vector<ModelRun> all;
  for (const SessionTiming& timing : timings)
    std::ranges::copy(timing.runs, std::back_inserter(all));
  return all;
}

Result<Session> openSession(const fs::path& path, const SettingsEdit& edit,
                            const fs::path& otherGraph) {
  Session session{.graphPath = path};
  Settings settings;
  std::string savedGraphHash;
  if (std::error_code absent; fs::is_directory(path, absent)) {
    const DumpFolder dumps = TS_TRY(scanDumpFolder(path));
    session.graphPath = dumps.files[dumps.best].path;
    session.notes.emplace_back("opened {}, of {} stages", session.graphPath.filename().string(),
                               dumps.files.size());
    if (!dumps.advice.empty()) session.notes.push_back(dumps.advice);
  } else if (isSessionFile(path)) {
    SessionRecord record = TS_TRY(readSessionFile(path));
    session = sessionFrom(record, path);
    if (!otherGraph.empty()) {
      for (SessionTiming& timing : session.timings)
        std::ranges::replace(timing.spec.models, session.graphPath, otherGraph);
      session.graphPath = otherGraph;
    }
    savedGraphHash = record.graphHash;
    settings = std::move(record.settings);
    if (session.graphPath.empty()) return session;
  }
  if (edit) TS_TRY(edit(settings));
  auto graph = std::make_shared<const Graph>(TS_TRY(importGraph(session.graphPath)));
  auto analysis = Analysis::of(std::move(graph), std::move(settings));
  if (!analysis) return failIn(session.graphPath.string(), analysis.error());
  session.analysis = std::move(*analysis);
  session.graphHash = LazyFileHash(session.graphPath);
  session.graphChanged = !savedGraphHash.empty() && session.graphHash.get() != savedGraphHash;
  if (session.graphChanged) {
    session.notes.emplace_back("{} has changed since the session was saved",
                               session.graphPath.string());
  }
  return session;
}

}  // namespace tilescope
