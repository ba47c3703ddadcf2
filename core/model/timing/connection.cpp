#include "model/timing/connection.h"

#include <nlohmann/json.hpp>
#include <thread>

namespace tilescope {
namespace {

constexpr int kMostEndings = 3;
constexpr std::chrono::milliseconds kReconnectPause(500);

}  // namespace

Result<Connection> Connection::to(DevicePool& devices, const DeviceAddress& address,
                                  std::stop_token stop) {
  return Connection(*TS_TRY(devices.runnerFor(address)), address, std::move(stop));
}

Connection Connection::ignoringStop() const {
  Connection patient = *this;
  patient.requestStop_ = {};
  return patient;
}

Result<Json> Connection::repeat(const std::function<Result<Json>()>& attempt) const {
  std::chrono::steady_clock::time_point lastChance;
  for (int endings = 0;;) {
    Result<Json> reply = attempt();
    if (reply || !isRemote()) return reply;
    const auto now = std::chrono::steady_clock::now();
    if (stop_.stop_requested()) return fail(Errc::Cancelled, "stopped");
    if (reply.error().code == Errc::Ended && ++endings < kMostEndings) {
      lastChance = now + kReconnectTime;
    } else if (reply.error().code == Errc::NoWorker && now < lastChance) {
      std::this_thread::sleep_for(kReconnectPause);
    } else {
      return failIn(address_.text(), reply.error());
    }
  }
}

Result<Json> Connection::ask(std::string_view command, const Json& arguments, Runner::Cargo cargo,
                             std::string* received) const {
  if (received != nullptr)
    cargo.receive = [received](std::string_view bytes) { *received += bytes; };
  return repeat([&] {
    if (received != nullptr) received->clear();
    return runner_->exchange(command, arguments, cargo, requestStop_);
  });
}

Result<std::filesystem::path> Connection::fetch(const UserFile& file) const {
  if (auto here = locate(file)) return here;
  TS_TRY(repeat([&]() -> Result<Json> {
    IncomingFile incoming = TS_TRY(IncomingFile::start(file.hash));
    const Runner::Cargo cargo{.receive = [&](std::string_view bytes) { incoming.append(bytes); }};
    TS_TRY(runner_->exchange("get", {{"file", file}}, cargo, requestStop_));
    TS_TRY(incoming.finish());
    return Json();
  }));
  return locate(file);
}

}  // namespace tilescope
