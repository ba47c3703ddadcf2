#include "api/internal/sources.h"

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "profile/profile_reader.h"
#include "session/opening.h"
#include "session/recording.h"

namespace tilescope::api {
namespace {

Result<std::string> readTraits(const std::filesystem::path& path) {
  const auto json = parseJson(TS_TRY(readTextFile(path)));
  const Status checked =
      json.and_then([](const Json& traits) { return TraitTable().extend(traits); });
  if (!checked) return failIn(path.string(), checked.error());
  return compactJson(*json);
}

Result<Session> readSource(const Source& source, const OpenOptions& options) {
  const auto edit = [&](Settings& settings) { return applyChanges(source.changes, settings); };
  if (options.sessionFile.empty()) return openSession(source.path, edit, options.otherGraph);
  return openForRecording(source.path, options.sessionFile, edit);
}

}  // namespace

Status applyChanges(const SettingChanges& changes, Settings& settings) {
  const Settings& values = changes.values;
  settings.binding.update(values.binding);
  for (const auto& [name, value] : values.options) settings.options[name] = value;
  Assumptions& assumptions = settings.assumptions;
  for (const std::string& node : values.assumptions.forcedNodes)
    assumptions.forcedNodes.insert(node);
  for (const std::string& key : values.assumptions.removedCauses)
    assumptions.removedCauses.insert(key);
  for (const auto& [node, engine] : values.assumptions.engines) assumptions.engines[node] = engine;
  if (!values.traits.empty()) settings.traits = values.traits;
  if (!changes.traitsFile.empty()) settings.traits = TS_TRY(readTraits(changes.traitsFile));
  settings.ignoreStoredShapes |= values.ignoreStoredShapes;
  return {};
}

Result<Session> openSource(Services& services, const Source& source, const Monitor& monitor,
                           const OpenOptions& options) {
  Session session = source.opened ? *source.opened : TS_TRY(readSource(source, options));
  if (!source.opened) std::ranges::for_each(session.notes, monitor.warn);
  if (const auto chip = findSoc(options.soc); chip && chip->kind == Soc::Kind::Ascend)
    session.soc = chip->address();
  if (source.trustsKernels) {
    for (const auto& manifest : services.untrusted(session.kernels))
      TS_TRY(services.addKernel(manifest));
  }
  return session;
}

Result<Analysis> openGraph(Services& services, const Source& source, const Monitor& monitor) {
  return TS_TRY(openSource(services, source, monitor)).requireAnalysis();
}

Result<std::vector<Analysis>> analyseUnder(const Analysis& analysis,
                                           const std::vector<Binding>& bindings) {
  std::vector<Analysis> analyses = {analysis};
  for (const Binding& binding : bindings) {
    Settings settings = analysis.settings();
    settings.binding.update(binding);
    analyses.push_back(TS_TRY(analysis.with(settings)));
  }
  return analyses;
}

Result<std::shared_ptr<const Profile>> openProfile(const ProfileSource& source) {
  if (source.rows) return source.rows;
  return std::make_shared<const Profile>(TS_TRY(readProfile(source.paths)));
}

Status record(const Services& services, Session& session,
              const std::filesystem::path& sessionFile) {
  session.addKernelsOf(services.operators());
  return sessionFile.empty() ? Status() : recordSession(session, sessionFile);
}

}  // namespace tilescope::api
