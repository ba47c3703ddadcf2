#pragma once

#include "api/choices.h"

namespace tilescope::api {

/// Writes a session's report, with the profile and the gears that it names. If it
/// `wantsTimeline` and has none, its last run is repeated, provided that was on the emulator.
Status writeSessionReport(Services& services, Session session, const std::filesystem::path& path,
                          const Monitor& monitor, bool wantsTimeline = false);

}  // namespace tilescope::api
