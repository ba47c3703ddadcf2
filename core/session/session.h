#pragma once

#include <filesystem>
#include <optional>

#include "base/soc.h"
#include "partition/analysis.h"
#include "partition/atc_command.h"
#include "tune/tuning.h"

namespace tilescope {

/// One run that a user asked for.
struct RunSpec {
  /// The path of the node that the workload came from; empty if it was typed in.
  std::string node;
  Workload workload;
  std::string soc{kDefaultSoc};
  Config config;
  std::string device = "cpu";
  bool coldCache = true;
};

struct SessionRun {
  RunSpec spec;
  /// The Plan's figures, by name, for replay to compare.
  std::map<std::string, int64_t> planFields;
  std::optional<Trial> trial;
  std::optional<Trial> vendorTrial;

  /// Those two, where there are any.
  std::vector<Trial> trials() const;
};

/// One search that a user asked for.
struct TuneSpec {
  /// The knobs in its config do not vary.
  RunSpec run;
  /// These share the search with the device of `run`.
  std::vector<std::string> moreDevices;
  SearchOptions search;
  /// Refuses a knob none of whose values in `search.tries` has a Plan. Otherwise the default runs
  /// alone, as it must where one list serves many workloads.
  bool needsTries = false;

  std::vector<std::string> devices() const;
};

struct SessionTuning {
  TuneSpec spec;
  Tuning tuning;
  /// Of the recommended config.
  std::map<std::string, int64_t> planFields;
};

/// What a user did. It is a value, and cheap to copy.
struct Session {
  /// What the session had when it was loaded or last saved. Saving adds what has changed since to
  /// what the file holds by then, so that other writers' work stays.
  struct Saved {
    Settings settings;
    std::string soc{kDefaultSoc};
    size_t runs = 0;
    size_t tunings = 0;
  };

  /// The file that it was loaded from or last saved to; empty if none.
  std::filesystem::path file;
  std::filesystem::path graphPath;
  /// Nothing if only typed workloads were run.
  std::optional<Analysis> analysis;
  std::string soc{kDefaultSoc};
  std::vector<SessionRun> runs;
  std::vector<SessionTuning> tunings;
  /// The manifests of the user's kernels. Opening a session does not read them.
  std::vector<std::filesystem::path> kernels;

  /// Whether the graph, when opened, was no longer the one that the session file was saved with.
  bool graphChanged = false;
  /// As the session file had it.
  std::string savedPartitionDigest;
  Saved saved;

  /// What opening had to say, such as which dump of a folder it chose.
  std::vector<Message> notes;

  /// `no_graph` for a session without one.
  Result<Analysis> requireAnalysis() const;
  /// For `otherSoc` if that is given, and else for the session's own SoC if that is an Ascend chip.
  AtcTarget atcTarget(const std::string& otherSoc = {}) const;
  /// Lists the manifests among `operators`.
  void addKernelsOf(const OperatorSet& operators);
  /// Those of the runs, and the finals of the tunings.
  std::vector<Trial> trials() const;
};

/// Applies a user's changes to the settings that a session file had, or to the defaults.
using SettingsEdit = std::function<Status(Settings&)>;

/// Opens a graph in any format, a folder of GE dumps, or a session file. `otherGraph` stands in for
/// a session's own.
Result<Session> openSession(const std::filesystem::path& path, const SettingsEdit& edit = {},
                            const std::filesystem::path& otherGraph = {});

/// Saves to the session's own file as `recordSession` does, and replaces any other file. Paths are
/// stored relative to the file.
Status saveSession(Session& session, const std::filesystem::path& path);

/// Adds the session to the session file at `path`, or starts one. The file keeps its runs and
/// tunings, and the settings that this session has not changed. `session` becomes the result.
Status recordSession(Session& session, const std::filesystem::path& path);

/// Opens a file as `openSession` does, for work that will be recorded in `sessionFile`. A graph
/// starts from the settings that are saved there. Fails if the file is about another graph.
Result<Session> openForRecording(const std::filesystem::path& path,
                                 const std::filesystem::path& sessionFile,
                                 const SettingsEdit& edit);

}  // namespace tilescope
