#pragma once

#include <filesystem>
#include <optional>

#include "analysis/analysis.h"
#include "analysis/atc_command.h"
#include "analysis/gear_options.h"
#include "base/hash.h"
#include "measure/spec.h"
#include "model/time_spec.h"
#include "rewrite/fix_plan.h"
#include "soc/soc.h"

namespace tilescope {

/// How a model was last made static.
struct SessionFix {
  /// The session's own may have changed since.
  Settings settings;
  FixOptions options;
  /// How often each kind of Rewrite was applied.
  std::map<std::string, int64_t> rewrites;
  /// `FixPlan::digest`.
  std::string digest;

  static SessionFix of(const Settings& settings, const FixOptions& options, const FixPlan& plan);
  bool operator==(const SessionFix&) const = default;
};

/// What the window shows beside the graph, and reports show too.
struct SessionViews {
  std::vector<std::filesystem::path> profile;
  std::optional<GearOptions> gears;
  bool gearsAreForModel = true;
  /// What the cut is compared with: itself under these settings, or else another file.
  std::optional<Settings> pinned;
  std::filesystem::path compared;
  /// Whether that file is GE's own cut of the graph.
  bool comparesWithGe = false;

  bool operator==(const SessionViews&) const = default;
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
    std::optional<SessionFix> fix;
    size_t timings = 0;
    SessionViews views;
  };

  /// The file that it was loaded from or last saved to; empty if none.
  std::filesystem::path file;
  std::filesystem::path graphPath;
  LazyFileHash graphHash;
  /// Nothing if only typed workloads were run.
  std::optional<Analysis> analysis;
  std::string soc{kDefaultSoc};
  std::optional<SessionFix> fix;
  std::vector<SessionRun> runs;
  std::vector<SessionTuning> tunings;
  std::vector<SessionTiming> timings;
  /// The manifests of the user's kernels. Opening a session does not read them.
  std::vector<std::filesystem::path> kernels;
  SessionViews views;

  /// Whether the graph, when opened, was no longer the one that the session file was saved with.
  bool graphChanged = false;
  /// The digest of the partition, as the session file had it.
  std::string savedPartitionDigest;
  Saved saved;

  /// What opening had to say, such as which dump of a folder it chose.
  std::vector<Message> notes;

  /// Fails with `NoGraph` for a session that has none.
  Result<Analysis> requireAnalysis() const;
  /// For `otherSoc` if that is given, and else for the session's own SoC if that is an Ascend chip.
  AtcTarget atcTarget(const std::string& otherSoc = {}) const;
  /// Lists the manifests among `operators`.
  void addKernelsOf(const OperatorSet& operators);
  /// The trials of the runs, and the finals of the tunings.
  std::vector<Trial> trials() const;
  std::vector<ModelRun> modelRuns() const;
};

}  // namespace tilescope
