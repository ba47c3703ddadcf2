#include "run/runner.h"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/version.h"

namespace tilescope {
namespace {

std::string newTrialId() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

}  // namespace

Result<Json> Runner::ask(const std::string& line, const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  if (!worker_) worker_ = TS_TRY(Subprocess::start(command_));
  const Patience patience = Patience::of(timeout_, stop);
  const auto reply =
      worker_->write(line, patience).and_then([&] { return worker_->readLine(patience); });
  if (reply) return parseReply(*reply);
  worker_.reset();
  return Failure(reply.error());
}

Result<std::vector<DeviceStatus>> Runner::devices() {
  return devicesFromJson(TS_TRY(ask(requestLine("devices", Json::object()), {})));
}

Result<Trial> Runner::run(const RunRequest& request, const std::stop_token& stop) {
  Trial trial{.id = newTrialId(),
              .time = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
              .workload = request.workload,
              .soc = request.soc,
              .config = request.config,
              .device = request.device,
              .coldCache = request.sampling.coldCache};
  const Result<Json> reply = ask(requestLine("run", request), stop);
  if (reply) {
    trial.outcome = TS_TRY(outcomeFromJson(*reply));
    return trial;
  }
  const Error& error = reply.error();
  if (error.code != "timeout" && error.code != "ended") return Failure(error);
  trial.outcome = {.verdict = error.code == "timeout" ? Verdict::Timeout : Verdict::Crashed,
                   .detail = error.message.text(),
                   .provenance = {.version = kVersion}};
  return trial;
}

}  // namespace tilescope
