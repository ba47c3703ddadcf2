#include "api/internal/file_use.h"

#include "base/files.h"
#include "export/export.h"
#include "session/input_files.h"
#include "session/session_file.h"

namespace tilescope::api {

FileUse& FileUse::reads(const std::filesystem::path& path) {
  inputs_.push_back(path);
  return *this;
}

FileUse& FileUse::reads(const Source& source) {
  sources_.push_back(source);
  return reads(source.changes.traitsFile);
}

FileUse& FileUse::reads(const ProfileSource& profile) {
  for (const auto& path : profile.paths) reads(path);
  return *this;
}

FileUse& FileUse::reads(const WorkloadChoice& workload) {
  // Only the operator knows whether the start of NAME=FILE is a name, so both readings count.
  for (const std::string& input : workload.arguments.inputs)
    reads(input).reads(input.substr(input.find('=') + 1));
  if (isManifest(workload.op)) reads(workload.op);
  return reads(workload.graph);
}

FileUse& FileUse::writes(const std::filesystem::path& path, std::vector<std::string> formats) {
  if (!path.empty()) outputs_.push_back({path, std::move(formats)});
  return *this;
}

FileUse& FileUse::recordsIn(const std::filesystem::path& sessionFile) {
  sessionFile_ = sessionFile;
  return *this;
}

Status FileUse::check() const {
  if (outputs_.empty() && sessionFile_.empty()) return {};
  InputFiles inputs(services_.database(), services_.operators());
  for (const auto& path : inputs_) inputs.add(path);
  for (const Source& source : sources_) {
    // A source that is missing cannot be overwritten, and opening it will say what is wrong.
    const bool continuesSession =
        isSameFile(sessionFile_, source.path) &&
        (isSessionFile(source.path) || !std::filesystem::exists(source.path));
    if (!continuesSession) inputs.add(source.path);
    if (source.opened) inputs.addNamedBy(*source.opened);
  }
  if (!sessionFile_.empty()) {
    TS_TRY(inputs.checkOutput(sessionFile_));
    TS_TRY(readSessionIfAny(sessionFile_));
    inputs.add(sessionFile_);
  }
  for (const auto& [path, formats] : outputs_) {
    TS_TRY(inputs.checkOutput(path));
    TS_TRY(checkFormat(path, formats));
    // Two outputs must not be one file either.
    inputs.add(path);
  }
  return {};
}

}  // namespace tilescope::api
