#pragma once

#include "measure/device_pool.h"
#include "run/file_cache.h"

namespace tilescope {

/// How long a remote worker is tried again after its connection drops, and so how long its compile
/// goes on alone.
inline constexpr std::chrono::seconds kReconnectTime(20);

/// A worker that is asked again if its connection drops. Each request must be safe to repeat.
class Connection {
 public:
  static Result<Connection> to(DevicePool& devices, const DeviceAddress& address,
                               std::stop_token stop);

  bool isRemote() const { return !address_.place.empty(); }
  const DeviceAddress& address() const { return address_; }

  /// The error is `Ended` if the worker itself keeps ending, and `NoWorker` if it is out of reach.
  /// The bytes that came with the reply go to `received`, if that is given.
  Result<Json> ask(std::string_view command, const Json& arguments, Runner::Cargo cargo = {},
                   std::string* received = nullptr) const;
  /// For a quick request that a stop must not cut short, since that would end the worker.
  Connection ignoringStop() const;

  /// Where a file of the worker's is on this machine, which gets a copy if it has none.
  Result<std::filesystem::path> fetch(const UserFile& file) const;
  void replaceWorker() const { runner_->replaceWorker(); }

 private:
  Connection(Runner& runner, DeviceAddress address, std::stop_token stop)
      : runner_(&runner),
        address_(std::move(address)),
        stop_(stop),
        requestStop_(std::move(stop)) {}

  Result<Json> repeat(const std::function<Result<Json>()>& attempt) const;

  Runner* runner_;
  DeviceAddress address_;
  /// The first ends the attempts, and the second one attempt.
  std::stop_token stop_, requestStop_;
};

}  // namespace tilescope
