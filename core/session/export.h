#pragma once

// Files that are written from a session. The name's extension chooses the format, and no export
// overwrites the session's own files.

#include "session/workbench.h"

namespace tilescope {

/// `.html`. It lists the session's trials, and the stored ones of its workloads.
Status exportReport(const Workbench& workbench, const Session& session,
                    const std::filesystem::path& path, const std::stop_token& stop = {});

/// `.txt` (a GE dump with frames), `.dot`, `.svg` or `.json`.
Status exportCut(const Session& session, const std::filesystem::path& path,
                 const std::stop_token& stop = {});

/// `.dot`, `.svg` or `.json`.
Status exportNodes(const Session& session, const std::vector<NodeId>& nodes,
                   const std::filesystem::path& path, const std::stop_token& stop = {});

}  // namespace tilescope
