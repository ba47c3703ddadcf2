#include "manifest/tiler_command.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/subprocess.h"
#include "base/text.h"

namespace tilescope {
namespace {

constexpr std::chrono::seconds kTimeLimit(10);

Result<RecordValue> memberOf(const std::string& name, const Json& given) {
  const Json details = given.is_object() ? given : Json{{"value", given}};
  RecordValue whole{.name = name, .isArray = !details.contains("fields")};
  if (details.contains("fields")) {
    for (const auto& [inner, field] : details["fields"].get_ref<const Json::object_t&>())
      whole.parts.push_back(TS_TRY(memberOf(inner, field)));
  } else if (details.at("value").is_array()) {
    const bool hasFraction = std::ranges::any_of(details["value"], &Json::is_number_float);
    const std::string dtype = details.value("dtype", hasFraction ? "float32" : "int64");
    for (const Json& item : details["value"])
      whole.parts.push_back(TS_TRY(memberOf(name, {{"value", item}, {"dtype", dtype}})));
  }
  if (!whole.parts.empty() && isIdentifier(name)) return whole;
  const Json& value = details.at("value");
  const auto type = parseDataType(
      details.value("dtype", std::string(value.is_number_float() ? "float32" : "int64")));
  if (!isIdentifier(name) || !type || bytesOf(*type) == 0 ||
      (*type != DataType::Float32 && !isInteger(*type))) {
    return fail(Errc::BadJson, "the member '{}' needs a plain name, and an integer type or float32",
                name);
  }
  return RecordValue{name, *type, isInteger(*type) ? integerOf(value) : 0, value,
                     Message::verbatim(details.value("reason", ""))};
}

Result<TilerAnswer> answerOf(const std::string& printed) try {
  const Json json = TS_TRY(parseJson(printed));
  if (json.contains("refuse")) return fail(Errc::Refused, "{}", json["refuse"].get<std::string>());
  TilerAnswer answer{.blocks = integerOf(json.at("blocks")),
                     .threads = integerOf(json.value("threads", Json(1))),
                     .blocksReason = "from the tiler's command"};
  answer.workPerBlock = integersOf(json.value("work_per_block", Json::array()));
  for (const auto& [name, value] : json.at("tiling").get_ref<const Json::object_t&>()) {
    answer.members.push_back(TS_TRY(memberOf(name, value)));
  }
  const Json buffers = json.value("buffers", Json::object());
  for (const auto& [name, bytes] : buffers.items()) {
    answer.buffers.push_back({name, integerOf(bytes)});
  }
  for (const std::string& warning : json.value("warnings", std::vector<std::string>())) {
    answer.warnings.push_back(Message::verbatim(warning));
  }
  return answer;
} catch (const Json::exception& problem) {
  return badJson(problem);
}

}  // namespace

Result<TilerAnswer> TilerCommand::run(const std::string& request) const {
  const auto child = TS_TRY(Subprocess::startTool(words_));
  const Deadline deadline = Deadline::after(kTimeLimit);
  // A command that has no use for the request may end before it is written.
  std::ignore = child->write(request, deadline);
  const auto printed = child->finish(deadline);
  if (printed) return answerOf(*printed);
  return fail(Errc::TilerFailed, "{}: {}", printed.error().message, trim(child->takeErrors()));
}

Result<TilerAnswer> TilerCommand::ask(const Workload& work, const Soc& soc, const Config& config,
                                      const Scope& scope) const {
  const std::string request =
      compactJson(
          {{"workload", work}, {"soc", soc.name}, {"config", config}, {"names", scope.numbers}}) +
      "\n";
  const std::scoped_lock lock(mutex_);
  if (const auto known = answers_.find(request); known != answers_.end()) return known->second;

  Result<TilerAnswer> answer = run(request);
  if (!answer && answer.error().code != Errc::Refused) {
    answer =
        fail(Errc::TilerFailed, "`{}` gave no Plan: {}", join(words_, " "), answer.error().message);
  }
  return answers_.emplace(request, std::move(answer)).first->second;
}

}  // namespace tilescope
