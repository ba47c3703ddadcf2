// Opens what requests name.
#pragma once

#include "api/choices.h"

namespace tilescope::api {

/// What some commands add to a Source.
struct OpenOptions {
  /// An Ascend chip becomes the session's own.
  std::string soc;
  /// The work will be recorded in this session file, so it starts from the settings saved there.
  std::filesystem::path sessionFile;
  /// Stands in for a session's own graph.
  std::filesystem::path otherGraph;
};

Status applyChanges(const SettingChanges& changes, Settings& settings);

/// Passes on what opening notes, and adds the session's kernels if the source trusts them.
Result<Session> openSource(Services& services, const Source& source, const Monitor& monitor,
                           const OpenOptions& options = {});
/// Like `openSource`, but fails for a session that has no graph.
Result<Analysis> openGraph(Services& services, const Source& source, const Monitor& monitor);

/// Returns `analysis`, followed by the same graph with each of `bindings` added to its own.
Result<std::vector<Analysis>> analyseUnder(const Analysis& analysis,
                                           const std::vector<Binding>& bindings);

Result<std::shared_ptr<const Profile>> openProfile(const ProfileSource& source);

/// Adds the session to the file, unless `sessionFile` is empty.
Status record(const Services& services, Session& session, const std::filesystem::path& sessionFile);

}  // namespace tilescope::api
