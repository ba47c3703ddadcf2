// Saving a session into a file that other processes may be adding to.

#include "session/recording.h"
#include "analysis/compare.h"
#include "analysis/partition_diff.h"
#include "base/file_lock.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/sorted.h"
#include "session/opening.h"
#include "session/session_file.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

Status checkSameGraph(const Session& session, const SessionRecord& record, const fs::path& path) {
  const fs::path graph = sessionFrom(record, path).graphPath;
  if (!session.analysis || graph.empty() || isSameFile(graph, session.graphPath)) return {};
  return fail(Errc::OtherGraph, "{}: this session is about another graph, {}", path.string(),
              record.graphPath);
}

Status recordGraph(const Session& session, const fs::path& path, SessionRecord& record) {
  record.graphHash = TS_TRY(session.graphHash.get());
  // The file's own name stays, even if it is a link, since a dump's stage is read from it.
  const fs::path graph = fs::absolute(session.graphPath);
  const fs::path folder = fs::proximate(graph.parent_path(), folderOf(path));
  record.graphPath = (folder / graph.filename()).lexically_normal();
  record.partitionDigest =
      partitionDigest(session.analysis->graph(), session.analysis->partition());
  record.settings = session.analysis->settings();
  return {};
}

std::string identityOf(const RunSpec& spec) {
  return spec.workload.text() + spec.config.text() + spec.device.text();
}

std::string identityOf(const SessionRun& run) {
  return run.trial ? run.trial->id : identityOf(run.spec);
}

std::string identityOf(const SessionTuning& saved) {
  const std::vector<Trial>& finals = saved.tuning.finals;
  return finals.empty() ? identityOf(saved.spec.run) : finals.front().id;
}

std::string identityOf(const SessionTiming& timing) {
  return timing.runs.empty() ? "" : timing.runs.front().id;
}

/// The first `savedCount` of `ours` came from a file, so `theirs` may have them already.
template <typename Entry>
void appendEntries(const std::vector<Entry>& ours, size_t savedCount, bool isOwnFile,
                   std::vector<Entry>& theirs) {
  std::set<std::string> present;
  for (const Entry& entry : theirs) present.insert(identityOf(entry));
  for (size_t i = 0; i < ours.size(); ++i) {
    const bool isThere = i < savedCount && (isOwnFile || present.contains(identityOf(ours[i])));
    if (!isThere) theirs.push_back(ours[i]);
  }
}

Status addToRecord(const Session& session, const fs::path& path, SessionRecord& record) {
  TS_TRY(checkSameGraph(session, record, path));
  const bool isOwnFile = isSameFile(path, session.file);
  if (session.analysis) {
    const Settings& ours = session.analysis->settings();
    const bool hasNewerSettings =
        !record.graphPath.empty() && ours == session.saved.settings && ours != record.settings;
    if (!hasNewerSettings) TS_TRY(recordGraph(session, path, record));
  }
  if (session.analysis && session.soc != session.saved.soc) record.soc = session.soc;
  if (session.fix && (session.fix != session.saved.fix || !isOwnFile)) record.fix = session.fix;
  if (session.views != (isOwnFile ? session.saved.views : SessionViews()))
    record.views = session.views;
  appendEntries(session.runs, session.saved.runs, isOwnFile, record.runs);
  appendEntries(session.tunings, session.saved.tunings, isOwnFile, record.tunings);
  appendEntries(session.timings, session.saved.timings, isOwnFile, record.timings);
  record.kernels.insert(record.kernels.end(), session.kernels.begin(), session.kernels.end());
  sortUnique(record.kernels);
  return {};
}

Status write(Session& session, const fs::path& path, bool keepsContent) {
  if (isSameFile(path, session.graphPath)) {
    return fail(Errc::UnwritableFile, "{}: saving here would overwrite the graph", path.string());
  }
  const auto lock = TS_TRY(FileLock::take(path));
  std::optional<SessionRecord> record;
  if (keepsContent) record = TS_TRY(readSessionIfAny(path));
  if (record) {
    TS_TRY(addToRecord(session, path, *record));
  } else {
    record = SessionRecord{.soc = session.soc,
                           .fix = session.fix,
                           .runs = session.runs,
                           .tunings = session.tunings,
                           .timings = session.timings,
                           .kernels = session.kernels,
                           .views = session.views};
    if (session.analysis) TS_TRY(recordGraph(session, path, *record));
  }
  TS_TRY(writeSessionFile(path, *record));

  session.file = path;
  session.fix = record->fix;
  session.runs = std::move(record->runs);
  session.tunings = std::move(record->tunings);
  session.timings = std::move(record->timings);
  session.kernels = std::move(record->kernels);
  session.views = std::move(record->views);
  session.graphChanged = false;
  session.savedPartitionDigest = record->partitionDigest;
  session.saved = {session.analysis ? session.analysis->settings() : Settings(),
                   session.soc,
                   session.runs.size(),
                   session.tunings.size(),
                   session.fix,
                   session.timings.size(),
                   session.views};
  return {};
}

}  // namespace

Status saveSession(Session& session, const fs::path& path) {
  return write(session, path, isSameFile(path, session.file));
}

Status recordSession(Session& session, const fs::path& path) { return write(session, path, true); }

Result<Session> openForRecording(const fs::path& path, const fs::path& sessionFile,
                                 const SettingsEdit& edit) {
  const std::optional<SessionRecord> record = TS_TRY(readSessionIfAny(sessionFile));
  if (!record || record->graphPath.empty() || isSameFile(path, sessionFile)) {
    return openSession(path, edit);
  }
  const auto editSaved = [&](Settings& settings) {
    settings = record->settings;
    return edit(settings);
  };
  // Another session brings settings of its own, and so do changes that contradict the saved ones.
  const bool isGraph = !isSessionFile(path);
  Result<Session> session = openSession(path, isGraph ? editSaved : edit);
  const bool startsFromSaved = isGraph && session;
  if (isGraph && !session) session = openSession(path, edit);
  if (!session) return session;
  TS_TRY(checkSameGraph(*session, *record, sessionFile));

  if (startsFromSaved) session->soc = record->soc;
  session->saved.settings = record->settings;
  session->saved.soc = record->soc;
  if (record->settings == Settings() || !session->analysis) return session;
  if (startsFromSaved) {
    session->notes.emplace_back("starting from the settings in {}", sessionFile.string());
  } else if (session->analysis->settings() != record->settings) {
    session->notes.emplace_back("the settings in {} are replaced", sessionFile.string());
  }
  return session;
}

}  // namespace tilescope
