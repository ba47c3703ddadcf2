#include "session/session.h"

#include <algorithm>

#include "base/files.h"
#include "base/hash.h"
#include "base/sorted.h"
#include "import/dump_folder.h"
#include "import/import.h"
#include "partition/cut_diff.h"
#include "session/session_file.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

fs::path graphPathIn(const fs::path& file, const SessionRecord& record) {
  return record.graphPath.empty() ? fs::path()
                                  : (folderOf(file) / record.graphPath).lexically_normal();
}

}  // namespace

std::vector<Trial> SessionRun::trials() const {
  std::vector<Trial> all;
  if (trial) all.push_back(*trial);
  if (vendorTrial) all.push_back(*vendorTrial);
  return all;
}

std::vector<std::string> TuneOrder::devices() const {
  std::vector<std::string> all = moreDevices;
  all.insert(all.begin(), run.device);
  return all;
}

Result<Analysis> Session::requireAnalysis() const {
  if (!analysis) return fail("no_graph", "{}: this session has no graph", file.string());
  return *analysis;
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
    session = {.file = path,
               .graphPath = otherGraph.empty() ? graphPathIn(path, record) : otherGraph,
               .soc = record.soc,
               .runs = std::move(record.runs),
               .tunings = std::move(record.tunings),
               .kernels = std::move(record.kernels),
               .savedCutDigest = record.cutDigest};
    savedGraphHash = record.graphHash;
    settings = std::move(record.settings);
    if (session.graphPath.empty()) return session;
  }
  if (edit) TS_TRY(edit(settings));
  auto graph = std::make_shared<const Graph>(TS_TRY(importGraph(session.graphPath)));
  auto analysis = Analysis::of(std::move(graph), std::move(settings));
  if (!analysis) return failIn(session.graphPath.string(), analysis.error());
  session.analysis = std::move(*analysis);
  session.graphChanged = !savedGraphHash.empty() && hashOfFile(session.graphPath) != savedGraphHash;
  if (session.graphChanged) {
    session.notes.emplace_back("{} has changed since the session was saved",
                               session.graphPath.string());
  }
  return session;
}

Status saveSession(Session& session, const fs::path& path) {
  if (isSameFile(path, session.graphPath)) {
    return fail("unwritable_file", "{}: saving here would overwrite the graph", path.string());
  }
  SessionRecord record{.soc = session.soc,
                       .runs = session.runs,
                       .tunings = session.tunings,
                       .kernels = session.kernels};
  if (session.analysis) {
    record.graphHash = TS_TRY(hashOfFile(session.graphPath));
    // The file's own name stays, even if it is a link, since a dump's stage is read from it.
    const fs::path graph = fs::absolute(session.graphPath);
    const fs::path folder = fs::proximate(graph.parent_path(), folderOf(path));
    record.graphPath = (folder / graph.filename()).lexically_normal();
    record.cutDigest = cutDigest(session.analysis->graph(), session.analysis->partition());
    record.settings = session.analysis->settings();
  }
  TS_TRY(writeSessionFile(path, record));
  session.file = path;
  session.graphChanged = false;
  session.savedCutDigest = record.cutDigest;
  return {};
}

Status recordSession(Session& session, const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent) || fs::is_empty(path, absent))
    return saveSession(session, path);
  SessionRecord earlier = TS_TRY(readSessionFile(path));
  if (session.analysis && !earlier.graphPath.empty() &&
      !isSameFile(graphPathIn(path, earlier), session.graphPath)) {
    return fail("other_graph", "{}: this session is about another graph, {}", path.string(),
                earlier.graphPath);
  }
  if (!isSameFile(path, session.file)) {
    session.runs.insert(session.runs.begin(), earlier.runs.begin(), earlier.runs.end());
    session.tunings.insert(session.tunings.begin(), earlier.tunings.begin(), earlier.tunings.end());
    std::ranges::copy(earlier.kernels, std::back_inserter(session.kernels));
    sortUnique(session.kernels);
  }
  if (session.analysis) return saveSession(session, path);
  // Only runs and tunings are added, so the file's graph stays, and need not be opened.
  earlier.runs = session.runs;
  earlier.tunings = session.tunings;
  earlier.kernels = session.kernels;
  TS_TRY(writeSessionFile(path, earlier));
  session.file = path;
  return {};
}

}  // namespace tilescope
