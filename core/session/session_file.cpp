#include "session/session_file.h"

#include <nlohmann/json.hpp>

#include "base/files.h"

namespace tilescope {
namespace {

constexpr const char* kFormat = "tilescope-session";
constexpr int64_t kSessionVersion = 1;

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

Json runJson(const SessionRun& run) {
  const RunOrder& order = run.order;
  Json json = {{"node", order.node},     {"workload", order.workload},
               {"soc", order.soc},       {"config", order.config},
               {"device", order.device}, {"cache", order.coldCache ? "cold" : "warm"},
               {"plan", run.planFields}};
  if (run.trial) json["trial"] = *run.trial;
  return json;
}

Result<SessionRun> runOf(const Json& json, const std::string& soc) {
  SessionRun run{.order = {.node = json.value("node", ""),
                           .soc = json.value("soc", soc),
                           .device = json.value("device", "cpu"),
                           .coldCache = json.value("cache", "cold") != "warm"},
                 .planFields = json.value("plan", std::map<std::string, int64_t>())};
  run.order.workload = TS_TRY(workloadFromJson(json.at("workload")));
  run.order.config = TS_TRY(configFromJson(json.value("config", Json::object())));
  if (json.contains("trial")) run.trial = TS_TRY(trialFromJson(json["trial"]));
  return run;
}

Result<SessionRecord> recordOf(std::string_view text) try {
  const Json json = TS_TRY(parseJson(text));
  if (!json.is_object() || json.value("format", Json()) != kFormat) {
    return fail("unknown_format", "this JSON is neither a Tilescope session nor a graph");
  }
  const int64_t version = integerOf(json.at("version"));
  if (version < 1 || version > kSessionVersion) {
    return fail("newer_session",
                "the session has version {}, but this Tilescope reads up to {}; upgrade it",
                version, kSessionVersion);
  }
  SessionRecord record{.soc = json.value("soc", std::string(kDefaultSoc))};
  if (json.contains("graph")) {
    record.graphPath = json["graph"].at("path");
    record.graphHash = json["graph"].value("hash", "");
    record.cutDigest = json["graph"].value("cut", "");
  }
  record.settings = TS_TRY(settingsOf(json.value("settings", Json::object())));
  for (const Json& run : json.value("runs", Json::array()))
    record.runs.push_back(TS_TRY(runOf(run, record.soc)));
  return record;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace

bool isSessionFile(const std::filesystem::path& path) {
  // Looking into a pipe would use up its start.
  std::error_code absent;
  if (!std::filesystem::is_regular_file(path, absent)) return false;
  std::string start(256, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  const size_t first = start.find_first_not_of("\xEF\xBB\xBF \t\r\n");
  // An .air whose name is 123 bytes long starts with a line feed and a brace too.
  const size_t second = start.find_first_not_of(" \t\r\n", first + 1);
  return first != std::string::npos && start[first] == '{' && second != std::string::npos &&
         std::string_view("\"}\0", 3).find(start[second]) != std::string_view::npos;
}

Result<SessionRecord> readSessionFile(const std::filesystem::path& path) {
  auto record = recordOf(TS_TRY(readTextFile(path)));
  if (!record) return failIn(path.string(), record.error());
  return record;
}

Status writeSessionFile(const std::filesystem::path& path, const SessionRecord& record) {
  Json json = {{"format", kFormat}, {"version", kSessionVersion}};
  if (!record.graphPath.empty()) {
    json["graph"] = {
        {"path", record.graphPath}, {"hash", record.graphHash}, {"cut", record.cutDigest}};
    json["settings"] = settingsJson(record.settings);
  }
  json["soc"] = record.soc;
  json["runs"] = Json::array();
  for (const SessionRun& run : record.runs) json["runs"].push_back(runJson(run));
  return writeFile(path, prettyJson(json));
}

}  // namespace tilescope
