#pragma once

#include <set>

#include "analysis/refused_size.h"
#include "api/choices.h"

namespace tilescope::api {

// What a program needs that keeps a session open, as the window does.

Result<Session> open(Services& services, const Source& source);
/// Works out again only what the new settings touch, and traces the causes.
Result<Analysis> applySettings(const Analysis& analysis, const Settings& settings);
/// After that has failed: the one size that is to blame, if there is one, and what would work.
std::optional<RefusedSize> findRefusedSize(const Analysis& analysis, const Settings& settings,
                                           const std::stop_token& stop);

/// Saves to the session's own file beside what others have added there, and replaces any other
/// file.
Status save(Session& session, const std::filesystem::path& path);

/// Fails if `output` cannot be written, or is a file that the session or the services read, or one
/// of `otherInputs`. The session's own file does not count, unless it is among those.
Status checkOutput(const Services& services, const Session& session,
                   const std::set<std::filesystem::path>& otherInputs,
                   const std::filesystem::path& output);
/// Like `checkOutput`, for saving the session, which may always replace its own file.
Status checkSavePath(const Services& services, const Session& session,
                     std::set<std::filesystem::path> otherInputs,
                     const std::filesystem::path& path);

/// Writes the partition, even one that GE would fail on, as far as the format can hold it.
Status writePartition(const Session& session, const std::filesystem::path& path,
                      const std::stop_token& stop);

/// Returns ".svg", ".png" or ".pdf", whichever the name ends in.
Result<std::string> pictureFormatOf(const std::filesystem::path& path);
/// Replaces the file in one step.
Status writePicture(const std::filesystem::path& path, std::string_view bytes);

std::filesystem::path examplesFolder();
/// Where unsaved work is kept, in case of a crash. It need not exist.
std::filesystem::path recoveryFolder();

}  // namespace tilescope::api
