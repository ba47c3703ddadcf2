#pragma once

#include "session/session.h"

namespace tilescope {

/// Opens a graph in any format, a folder of GE dumps, or a session file. `otherGraph` stands in for
/// a session's own.
Result<Session> openSession(const std::filesystem::path& path, const SettingsEdit& edit = {},
                            const std::filesystem::path& otherGraph = {});

/// Opens a file as `openSession` does, for work that will be recorded in `sessionFile`. A graph
/// starts from the settings that are saved there. Fails if the file is about another graph.
Result<Session> openForRecording(const std::filesystem::path& path,
                                 const std::filesystem::path& sessionFile,
                                 const SettingsEdit& edit);

}  // namespace tilescope
