#include "api/workspace.h"

#include "analysis/nearest_size.h"
#include "api/internal/sources.h"
#include "base/files.h"
#include "export/export.h"
#include "session/input_files.h"
#include "session/recording.h"

namespace tilescope::api {

Result<Session> open(Services& services, const Source& source) {
  return openSource(services, source, {});
}

Result<Analysis> applySettings(const Analysis& analysis, const Settings& settings) {
  Analysis next = TS_TRY(analysis.with(settings));
  // Traced now, or the first to ask would wait for it.
  next.causes();
  return next;
}

std::optional<RefusedSize> findRefusedSize(const Analysis& analysis, const Settings& settings,
                                           const std::stop_token& stop) {
  return explainRefusedSize(analysis, settings, stop);
}

Status save(Session& session, const std::filesystem::path& path) {
  return saveSession(session, path);
}

Status checkOutput(const Services& services, const Session& session,
                   const std::set<std::filesystem::path>& otherInputs,
                   const std::filesystem::path& output) {
  InputFiles inputs(services.database(), services.operators());
  inputs.addNamedBy(session);
  for (const auto& path : otherInputs) inputs.add(path);
  return inputs.checkOutput(output);
}

Status checkSavePath(const Services& services, const Session& session,
                     std::set<std::filesystem::path> otherInputs,
                     const std::filesystem::path& path) {
  std::erase_if(otherInputs, [&](const auto& input) { return isSameFile(input, session.file); });
  return checkOutput(services, session, otherInputs, path);
}

Status writePartition(const Session& session, const std::filesystem::path& path,
                      const std::stop_token& stop) {
  return exportPartition(session, path, stop);
}

Result<std::string> pictureFormatOf(const std::filesystem::path& path) {
  return checkFormat(path, {".svg", ".png", ".pdf"});
}

Status writePicture(const std::filesystem::path& path, std::string_view bytes) {
  return writeFile(path, bytes);
}

std::filesystem::path examplesFolder() {
  return programFolder().parent_path() / "share/tilescope/examples";
}

std::filesystem::path recoveryFolder() { return dataFolder() / "unsaved"; }

}  // namespace tilescope::api
