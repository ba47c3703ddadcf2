#include "session/session_file.h"

#include <fmt/format.h>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/sorted.h"
#include "base/text.h"
#include "base/unicode.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFormat = "tilescope-session";
constexpr int64_t kSessionVersion = 3;
// A session with no fix and no timing is written as this, so that earlier releases can read it.
constexpr int64_t kVersionWithoutModels = 2;

// JSON holds only UTF-8, but a path is any bytes. Such a path is written as this prefix and its
// bytes in hexadecimal. No stored path starts so, as those never have two slashes in a row.
constexpr std::string_view kBytesPrefix = "hex://";

std::string encodePath(const std::string& path) {
  if (isUtf8(path)) return path;
  std::string encoded(kBytesPrefix);
  for (const unsigned char byte : path) encoded += fmt::format("{:02x}", byte);
  return encoded;
}

std::string decodePath(const std::string& stored) {
  if (!stored.starts_with(kBytesPrefix)) return stored;
  std::string path;
  for (size_t at = kBytesPrefix.size(); at + 2 <= stored.size(); at += 2) {
    uint8_t byte = 0;
    std::from_chars(&stored[at], &stored[at + 2], byte, 16);
    path += static_cast<char>(byte);
  }
  return path;
}

Json settingsJson(const Settings& settings) {
  Json dims = Json::object();
  for (const auto& [name, range] : settings.binding.dims)
    dims[name] = range.isFixed() ? Json(range.min) : Json(range.text());
  Json json = {{"dims", dims},
               {"input_shape", settings.binding.inputShapesText()},
               {"options", settings.options},
               {"forced_nodes", settings.assumptions.forcedNodes},
               {"engines", settings.assumptions.engines},
               {"removed_causes", settings.assumptions.removedCauses},
               {"ignore_stored_shapes", settings.ignoreStoredShapes}};
  if (!settings.traits.empty()) json["traits"] = Json::parse(settings.traits);
  return json;
}

/// People edit these files, and may write 4 or "4".
std::map<std::string, std::string> textsByName(const Json& object) {
  std::map<std::string, std::string> texts;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    texts[name] = value.is_string() ? value.get<std::string>() : compactJson(value);
  }
  return texts;
}

Result<Settings> settingsOf(const Json& json) {
  Settings settings;
  for (const auto& [name, range] : textsByName(json.value("dims", Json::object()))) {
    settings.binding.dims[name] = TS_TRY(parseDimRange(range));
  }
  TS_TRY(settings.binding.addInputShapes(json.value("input_shape", "")));
  settings.options = textsByName(json.value("options", Json::object()));
  settings.assumptions = {json.value("forced_nodes", std::set<std::string>()),
                          textsByName(json.value("engines", Json::object())),
                          json.value("removed_causes", std::set<std::string>())};
  settings.ignoreStoredShapes = json.value("ignore_stored_shapes", false);
  if (json.contains("traits")) settings.traits = compactJson(json["traits"]);
  return settings;
}

Json fixJson(const SessionFix& fix) {
  return {{"settings", settingsJson(fix.settings)},
          {"values", fix.options.values},
          {"split_at", fix.options.splitAt},
          {"caps", fix.options.caps},
          {"rewrites", fix.rewrites},
          {"pieces", fix.digest}};
}

Result<SessionFix> fixOf(const Json& json) {
  SessionFix fix{TS_TRY(settingsOf(json.value("settings", Json::object())))};
  fix.options.values = textsByName(json.value("values", Json::object()));
  fix.options.splitAt = json.value("split_at", std::vector<std::string>());
  const Json caps = json.value("caps", Json::object());
  for (const auto& [node, cap] : caps.get_ref<const Json::object_t&>())
    fix.options.caps[node] = integerOf(cap);
  fix.rewrites = json.value("rewrites", std::map<std::string, int64_t>());
  fix.digest = json.value("pieces", "");
  return fix;
}

Json viewsJson(const SessionViews& views) {
  Json json = Json::object();
  if (!views.profile.empty()) json["profile"] = views.profile;
  if (const auto& gears = views.gears) {
    json["gears"] = {{"requests", gears->requests},   {"budget", gears->budget},
                     {"caps", gears->caps},           {"columns", gears->columns},
                     {"multiples", gears->multiples}, {"for_model", views.gearsAreForModel}};
  }
  if (views.pinned) json["pinned"] = settingsJson(*views.pinned);
  if (!views.compared.empty())
    json[views.comparesWithGe ? "checked_against" : "compared"] = views.compared;
  return json;
}

Result<SessionViews> viewsOf(const Json& json) {
  SessionViews views;
  views.profile = json.value("profile", views.profile);
  if (json.contains("gears")) {
    const Json& gears = json["gears"];
    const std::vector<std::string> none;
    views.gears = {gears.at("requests").get<std::string>(),
                   gears.value("budget", GearOptions().budget), gears.value("caps", none),
                   gears.value("columns", none), gears.value("multiples", none)};
    views.gearsAreForModel = gears.value("for_model", true);
  }
  if (json.contains("pinned")) views.pinned = TS_TRY(settingsOf(json["pinned"]));
  views.comparesWithGe = json.contains("checked_against");
  views.compared = json.value(views.comparesWithGe ? "checked_against" : "compared", "");
  return views;
}

Json sessionTimingJson(const SessionTiming& timing) {
  const TimeOptions& options = timing.spec.options;
  return {{"models", timing.spec.models},
          {"settings", settingsJson(timing.spec.settings)},
          {"device", options.device.text()},
          {"compile_on", options.compileOn ? Json(options.compileOn->text()) : Json()},
          {"sweep", options.sweeps},
          {"cuts", options.cuts},
          {"gears", options.gearSets},
          {"request_log", options.requestLog},
          {"columns", options.columns},
          {"inputs", options.inputs},
          {"precision_mode", options.precisionMode},
          {"tolerance", options.tolerance ? Json(*options.tolerance) : Json()},
          {"seconds", options.seconds},
          {"compile_timeout", options.compileSeconds},
          {"runs", timing.runs}};
}

Result<SessionTiming> sessionTimingOf(const Json& json) {
  SessionTiming timing;
  TimeOptions& options = timing.spec.options;
  const auto read = [&](const char* key, auto& field) { field = json.value(key, field); };
  json.at("models").get_to(timing.spec.models);
  if (timing.spec.models.empty()) return fail(Errc::BadJson, "a timing names no model");
  timing.spec.settings = TS_TRY(settingsOf(json.value("settings", Json::object())));
  options.device = TS_TRY(DeviceAddress::parse(json.value("device", "cpu")));
  if (const Json place = json.value("compile_on", Json()); !place.is_null())
    options.compileOn = TS_TRY(DeviceAddress::parse(place.get<std::string>()));
  if (const Json tolerance = json.value("tolerance", Json()); !tolerance.is_null())
    options.tolerance = tolerance.get<double>();
  read("sweep", options.sweeps);
  read("cuts", options.cuts);
  read("gears", options.gearSets);
  read("request_log", options.requestLog);
  read("columns", options.columns);
  read("inputs", options.inputs);
  read("precision_mode", options.precisionMode);
  read("seconds", options.seconds);
  read("compile_timeout", options.compileSeconds);
  for (const Json& run : json.value("runs", Json::array()))
    timing.runs.push_back(TS_TRY(modelRunFromJson(run)));
  return timing;
}

Json specJson(const RunSpec& spec, const std::map<std::string, int64_t>& planFields) {
  return {{"node", spec.node},
          {"workload", spec.workload},
          {"soc", spec.soc},
          {"config", spec.config},
          {"device", spec.device.text()},
          {"cache", spec.coldCache ? "cold" : "warm"},
          {"plan", planFields}};
}

Json runJson(const SessionRun& run) {
  Json json = specJson(run.spec, run.planFields);
  if (run.trial) json["trial"] = *run.trial;
  if (run.vendorTrial) json["vendor_trial"] = *run.vendorTrial;
  return json;
}

Json tuningJson(const SessionTuning& saved) {
  Json json = specJson(saved.spec.run, saved.planFields);
  Json& devices = json["more_devices"] = Json::array();
  for (const DeviceAddress& device : saved.spec.moreDevices) devices.push_back(device.text());
  json["search"] = saved.spec.search;
  json["result"] = saved.tuning;
  return json;
}

Result<SessionRun> runOf(const Json& json, const std::string& soc) {
  SessionRun run{.spec = {.node = json.value("node", ""),
                          .soc = json.value("soc", soc),

                          .coldCache = json.value("cache", "cold") != "warm"},
                 .planFields = json.value("plan", std::map<std::string, int64_t>())};
  if (json.contains("device"))
    run.spec.device = TS_TRY(DeviceAddress::parse(json["device"].get<std::string>()));
  run.spec.workload = TS_TRY(workloadFromJson(json.at("workload")));
  run.spec.config = TS_TRY(configFromJson(json.value("config", Json::object())));
  if (json.contains("trial")) run.trial = TS_TRY(trialFromJson(json["trial"]));
  if (json.contains("vendor_trial")) run.vendorTrial = TS_TRY(trialFromJson(json["vendor_trial"]));
  return run;
}

Result<SessionTuning> tuningOf(const Json& json, const std::string& soc) {
  SessionRun run = TS_TRY(runOf(json, soc));
  SessionTuning saved{.spec = {.run = std::move(run.spec)},
                      .planFields = std::move(run.planFields)};
  saved.spec.search = searchOptionsFromJson(json.value("search", Json::object()));
  for (const std::string& device : json.value("more_devices", std::vector<std::string>())) {
    saved.spec.moreDevices.push_back(TS_TRY(DeviceAddress::parse(device)));
  }
  saved.tuning.workload = saved.spec.run.workload;
  if (json.contains("result")) saved.tuning = TS_TRY(tuningFromJson(json["result"]));
  return saved;
}

/// Passes the path of each platform file, input and manifest through `move`.
void movePaths(SessionRecord& record, const std::function<fs::path(const fs::path&)>& move) {
  const auto moveSoc = [&](std::string& soc) {
    if (!isPlatformFile(soc)) return;
    soc = move(soc);
    if (!isPlatformFile(soc)) soc.insert(0, "./");
  };
  const auto moveFiles = [&](Workload& work) {
    for (auto& [name, file] : work.inputs) file.path = move(file.path);
  };
  moveSoc(record.soc);
  for (SessionTiming& timing : record.timings) {
    TimeOptions& options = timing.spec.options;
    for (fs::path& model : timing.spec.models) model = move(model);
    for (auto& [name, file] : options.inputs) file = move(file);
    if (!options.requestLog.empty()) options.requestLog = move(options.requestLog);
  }
  for (fs::path& manifest : record.kernels) manifest = move(manifest);
  for (fs::path& profile : record.views.profile) profile = move(profile);
  if (record.views.gears) record.views.gears->requests = move(record.views.gears->requests);
  if (!record.views.compared.empty()) record.views.compared = move(record.views.compared);
  for (SessionRun& run : record.runs) {
    moveSoc(run.spec.soc);
    moveFiles(run.spec.workload);
    if (run.trial) moveFiles(run.trial->workload);
    if (run.vendorTrial) moveFiles(run.vendorTrial->workload);
  }
  for (SessionTuning& saved : record.tunings) {
    moveSoc(saved.spec.run.soc);
    moveFiles(saved.spec.run.workload);
    moveFiles(saved.tuning.workload);
    for (Trial& trial : saved.tuning.finals) moveFiles(trial.workload);
  }
}

/// Returns the entries of `object` whose keys are not `known`, and warns of each.
Json findUnknownKeys(const Json& object, const std::vector<std::string>& known,
                     std::vector<Message>& warnings) {
  Json unknown = Json::object();
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    if (std::ranges::count(known, key) > 0) continue;
    unknown[key] = value;
    warnings.emplace_back("the session's key '{}' is ignored{}", key, suggestionFor(key, known));
  }
  return unknown;
}

/// People edit these files, and a misspelt key would otherwise turn a check off in silence.
void checkKeys(const Json& json, SessionRecord& record) {
  const auto check = [&](const Json& parent, const char* key,
                         const std::vector<std::string>& known) {
    if (parent.contains(key)) findUnknownKeys(parent[key], known, record.warnings);
  };
  record.otherEntries = findUnknownKeys(json,
                                        {"format", "version", "graph", "settings", "soc", "fix",
                                         "kernels", "runs", "tunings", "timings", "views"},
                                        record.warnings);
  check(json, "views", {"profile", "gears", "pinned", "compared", "checked_against"});
  check(json, "graph", {"path", "hash", "cut"});
  check(json, "fix", {"settings", "values", "split_at", "caps", "rewrites", "pieces"});
  check(json, "settings",
        {"dims", "input_shape", "options", "forced_nodes", "engines", "removed_causes",
         "ignore_stored_shapes", "traits"});
  for (const Json& entry : json.value("timings", Json::array()))
    findUnknownKeys(entry, keysOf(sessionTimingJson({}).get<std::map<std::string, Json>>()),
                    record.warnings);
  for (const char* list : {"runs", "tunings"}) {
    for (const Json& entry : json.value(list, Json::array())) {
      findUnknownKeys(entry,
                      {"node", "workload", "soc", "config", "device", "cache", "plan", "trial",
                       "vendor_trial", "more_devices", "search", "result"},
                      record.warnings);
      check(entry, "workload",
            {"op", "shape", "dtype", "arguments", "distribution", "seed", "inputs", "operands",
             "switches"});
      check(entry, "search", {"strategy", "trials", "seconds", "seed", "try"});
    }
  }
}

Result<SessionRecord> recordOf(std::string_view text) try {
  const Json json = TS_TRY(parseJson(text));
  if (!json.is_object() || json.value("format", Json()) != kFormat) {
    return fail(Errc::UnknownFormat, "this JSON is neither a Tilescope session nor a graph");
  }
  const int64_t version = integerOf(json.at("version"));
  if (version < 1 || version > kSessionVersion) {
    return fail(Errc::NewerSession,
                "the session has version {}, but this Tilescope reads up to {}; upgrade it",
                version, kSessionVersion);
  }
  SessionRecord record{.soc = json.value("soc", std::string(kDefaultSoc))};
  if (json.contains("graph")) {
    record.graphPath = decodePath(json["graph"].at("path"));
    record.graphHash = json["graph"].value("hash", "");
    record.partitionDigest = json["graph"].value("cut", "");
  }
  for (const std::string& manifest : json.value("kernels", std::vector<std::string>())) {
    record.kernels.emplace_back(manifest);
  }
  record.settings = TS_TRY(settingsOf(json.value("settings", Json::object())));
  record.views = TS_TRY(viewsOf(json.value("views", Json::object())));
  if (json.contains("fix")) record.fix = TS_TRY(fixOf(json["fix"]));
  for (const Json& run : json.value("runs", Json::array()))
    record.runs.push_back(TS_TRY(runOf(run, record.soc)));
  for (const Json& tuning : json.value("tunings", Json::array())) {
    record.tunings.push_back(TS_TRY(tuningOf(tuning, record.soc)));
  }
  for (const Json& timing : json.value("timings", Json::array()))
    record.timings.push_back(TS_TRY(sessionTimingOf(timing)));
  checkKeys(json, record);
  return record;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace

fs::path folderOf(const fs::path& file) {
  // A file that has been deleted, such as a shell's here-document, leads nowhere.
  std::error_code unresolved;
  const fs::path absolute = fs::absolute(file, unresolved);
  const fs::path resolved = fs::weakly_canonical(absolute, unresolved);
  return (unresolved ? absolute : resolved).parent_path();
}

Session sessionFrom(const SessionRecord& record, const fs::path& file) {
  Session session{.file = file,
                  .soc = record.soc,
                  .fix = record.fix,
                  .runs = record.runs,
                  .tunings = record.tunings,
                  .timings = record.timings,
                  .kernels = record.kernels,
                  .views = record.views,
                  .savedPartitionDigest = record.partitionDigest,
                  .saved = {record.settings, record.soc, record.runs.size(), record.tunings.size(),
                            record.fix, record.timings.size(), record.views},
                  .notes = record.warnings};
  if (!record.graphPath.empty()) {
    session.graphPath = (folderOf(file) / record.graphPath).lexically_normal();
  }
  return session;
}

bool isSessionFile(const std::filesystem::path& path) {
  // Looking into a pipe would use up its start.
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return false;
  std::string start(256, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  start = std::string(withoutByteOrderMark(start));
  const size_t first = start.find_first_not_of(" \t\r\n");
  // An .air whose name is 123 bytes long starts with a line feed and a brace too.
  const size_t second = start.find_first_not_of(" \t\r\n", first + 1);
  return first != std::string::npos && start[first] == '{' && second != std::string::npos &&
         std::string_view("\"}\0", 3).find(start[second]) != std::string_view::npos;
}

Result<SessionRecord> readSessionFile(const std::filesystem::path& path) {
  auto record = recordOf(TS_TRY(readTextFile(path)));
  if (!record) return failIn(path.string(), record.error());
  movePaths(*record, [&](const fs::path& stored) {
    return (folderOf(path) / decodePath(stored)).lexically_normal();
  });
  return record;
}

Result<std::optional<SessionRecord>> readSessionIfAny(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent) || fs::is_empty(path, absent)) return std::nullopt;
  return TS_TRY(readSessionFile(path));
}

Status writeSessionFile(const std::filesystem::path& path, SessionRecord record) {
  movePaths(record,
            [&](const fs::path& file) { return encodePath(fs::proximate(file, folderOf(path))); });
  Json json = {
      {"format", kFormat},
      {"version", record.fix || !record.timings.empty() ? kSessionVersion : kVersionWithoutModels}};
  if (!record.graphPath.empty()) {
    json["graph"] = {{"path", encodePath(record.graphPath)},
                     {"hash", record.graphHash},
                     {"cut", record.partitionDigest}};
    json["settings"] = settingsJson(record.settings);
    if (Json::parse(compactJson(json["settings"])) != json["settings"]) {
      return fail(Errc::UnwritableFile,
                  "{}: a name in the settings is not UTF-8, so it cannot be saved", path.string());
    }
  }
  json["soc"] = record.soc;
  if (record.fix) json["fix"] = fixJson(*record.fix);
  for (const fs::path& manifest : record.kernels) json["kernels"].push_back(manifest.string());
  if (record.views != SessionViews()) json["views"] = viewsJson(record.views);
  json["runs"] = Json::array();
  for (const SessionRun& run : record.runs) json["runs"].push_back(runJson(run));
  json["tunings"] = Json::array();
  for (const SessionTuning& saved : record.tunings) json["tunings"].push_back(tuningJson(saved));
  for (const SessionTiming& timing : record.timings)
    json["timings"].push_back(sessionTimingJson(timing));
  json.update(record.otherEntries);
  return writeFile(path, prettyJson(json));
}

}  // namespace tilescope
