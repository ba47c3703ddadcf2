#pragma once

#include "session/session.h"

namespace tilescope {

/// Saves to the session's own file as `recordSession` does, and replaces any other file. Paths are
/// stored relative to the file.
Status saveSession(Session& session, const std::filesystem::path& path);

/// Adds the session to the session file at `path`, or starts one. The file keeps its runs and
/// tunings, and the settings that this session has not changed. `session` becomes the result.
Status recordSession(Session& session, const std::filesystem::path& path);

}  // namespace tilescope
