#pragma once

#include "api/choices.h"

namespace tilescope::api {

/// Writes a session's report, with the profile and the gears that it names.
Status writeSessionReport(Services& services, const Session& session,
                          const std::filesystem::path& path, const Monitor& monitor);

}  // namespace tilescope::api
