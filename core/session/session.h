#pragma once

#include <filesystem>
#include <optional>

#include "base/soc.h"
#include "partition/analysis.h"
#include "run/trial.h"

namespace tilescope {

/// One run that a user asked for.
struct RunOrder {
  std::string
      node;  ///< The path of the node that the workload came from; empty if it was typed in.
  Workload workload;
  std::string soc{kDefaultSoc};
  Config config;
  std::string device = "cpu";
  bool coldCache = true;
};

struct SessionRun {
  RunOrder order;
  /// The Plan's figures, by name, for replay to compare.
  std::map<std::string, int64_t> planFields;
  std::optional<Trial> trial;
};

/// What a user did. It is a value, and cheap to copy.
struct Session {
  /// The file that it was loaded from or last saved to; empty if none.
  std::filesystem::path file;
  std::filesystem::path graphPath;
  /// Nothing if only typed workloads were run.
  std::optional<Analysis> analysis;
  std::string soc{kDefaultSoc};
  std::vector<SessionRun> runs;

  /// Whether the graph, when opened, was no longer the one that the session file was saved with.
  bool graphChanged = false;
  /// As the session file had it.
  std::string savedCutDigest;

  /// What opening had to say, such as which dump of a folder it chose.
  std::vector<Message> notes;

  /// `no_graph` for a session without one.
  Result<Analysis> requireAnalysis() const;
  /// Of the runs that have one.
  std::vector<Trial> trials() const;
};

/// Applies a user's changes to the settings that a session file had, or to the defaults.
using SettingsEdit = std::function<Status(Settings&)>;

/// Opens a graph in any format, a folder of GE dumps, or a session file.
Result<Session> openSession(const std::filesystem::path& path, const SettingsEdit& edit = {});

/// The graph's path is stored relative to the file. It refuses to overwrite the graph itself.
Status saveSession(Session& session, const std::filesystem::path& path);

/// Saves to `path`, keeping the runs that a session file there already has.
Status recordSession(Session& session, const std::filesystem::path& path);

}  // namespace tilescope
