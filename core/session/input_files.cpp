#include "session/input_files.h"

#include "base/files.h"
#include "base/text.h"
#include "import/dump_folder.h"
#include "manifest/manifest.h"
#include "model/hand_over.h"
#include "profile/profile.h"
#include "profile/profile_reader.h"
#include "session/session_file.h"

namespace tilescope {

namespace fs = std::filesystem;

InputFiles::InputFiles(const fs::path& database, const OperatorSet& operators) : files_{database} {
  for (const Operator& op : operators.all()) add(op.manifest);
}

// A file that cannot be read adds only itself. The work reports the error when it reads the file.
void InputFiles::add(const fs::path& path) {
  if (path.empty() || !files_.insert(path).second) return;
  std::error_code absent;
  if (fs::is_directory(path, absent)) {
    addFolder(path);
  } else if (isSessionFile(path)) {
    if (const auto record = readSessionFile(path)) addNamedBy(sessionFrom(*record, path));
  } else if (lowerCase(path.extension().string()) == ".toml" && fs::is_regular_file(path, absent)) {
    if (auto manifest = readManifest(path)) files_.merge(manifest->namedFiles);
  }
}

void InputFiles::addFolder(const fs::path& folder) {
  if (const auto list = readPieceList(folder)) {
    files_.insert(list->manifest);
    files_.insert(list->pieces.begin(), list->pieces.end());
  }
  if (const auto dumps = scanDumpFolder(folder)) {
    for (const DumpFile& dump : dumps->files) files_.insert(dump.path);
  }
  if (const auto tables = findProfileTables(folder)) files_.insert(tables->begin(), tables->end());
}

void InputFiles::addNamedBy(const Session& session) {
  const auto addSpec = [&](const RunSpec& spec) {
    if (isPlatformFile(spec.soc)) files_.insert(spec.soc);
    for (const auto& [name, file] : spec.workload.inputs) files_.insert(file.path);
  };
  files_.insert(session.graphPath);
  if (isPlatformFile(session.soc)) files_.insert(session.soc);
  for (const fs::path& manifest : session.kernels) add(manifest);
  for (const fs::path& profile : session.views.profile) add(profile);
  if (session.views.gears) add(session.views.gears->requests);
  files_.insert(session.views.compared);
  for (const SessionRun& run : session.runs) addSpec(run.spec);
  for (const SessionTuning& tuning : session.tunings) addSpec(tuning.spec.run);
  for (const SessionTiming& timing : session.timings) {
    for (const fs::path& model : timing.spec.models) add(model);
    for (const auto& [name, file] : timing.spec.options.inputs) add(file);
    add(timing.spec.options.requestLog);
  }
}

Status InputFiles::checkOutput(const fs::path& output) const {
  for (const fs::path& input : files_) {
    if (!isSameFile(output, input)) continue;
    return fail(Errc::UnwritableFile, "{}: the output would overwrite the input {}",
                output.string(), input.string());
  }
  return checkWritable(output);
}

}  // namespace tilescope
