#pragma once

// The command lines that do what the window shows.

#include "session/session.h"

namespace tilescope {

/// `command` is one that reads a graph, such as `partition`. The session must have one.
std::string commandFor(std::string_view command, const Session& session);

/// `tile`, `run` or `tune`. `manifest` is that of a user's kernel, or empty.
std::string commandFor(std::string_view command, const RunSpec& spec,
                       const std::filesystem::path& manifest);

}  // namespace tilescope
