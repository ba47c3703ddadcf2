#include "run/runner.h"

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/version.h"
#include "run/file_cache.h"

namespace tilescope {
namespace {

constexpr std::chrono::minutes kStartTime(3);
constexpr std::chrono::minutes kQueueTime(30);
// Longer than the worker's own limits on compiling and on waiting for a device.
constexpr std::chrono::minutes kLongestPause(15);
// CANN takes two seconds to close.
constexpr std::chrono::seconds kClosingTime(5);

std::string_view lastWords(std::string_view output) {
  constexpr size_t kMostBytes = 600;
  output = trim(output);
  return output.substr(output.size() - std::min(output.size(), kMostBytes));
}

}  // namespace

std::vector<std::string> localWorkerCommand() { return {programFolder() / "tilescope-worker"}; }

Runner::~Runner() {
  if (worker_) std::ignore = worker_->finish(Deadline::after(kClosingTime));
}

Status Runner::connect(const std::stop_token& stop) {
  if (worker_) return {};
  worker_ = TS_TRY(Subprocess::start(command_, Subprocess::Errors::Keep));
  const bool mayQueue = std::ranges::any_of(command_, [](const std::filesystem::path& word) {
    return word.filename() == "srun" || word.string().starts_with("--nodelist=");
  });
  const auto greeting = ask(requestLine("hello", Json::object()),
                            Deadline::after(mayQueue ? kQueueTime : kStartTime, stop));
  if (greeting) return {};
  worker_.reset();
  const Error& error = greeting.error();
  if (error.code == Errc::Cancelled || error.code == Errc::BadProtocol) return Failure(error);
  return fail(Errc::NoWorker, "cannot reach the worker: {}", error.message);
}

Result<Json> Runner::ask(const std::string& line, const Deadline& deadline) {
  return awaitReply(worker_->write(line, deadline), deadline);
}

Result<std::string> Runner::readReply(Deadline deadline, const Cargo* cargo) {
  std::chrono::steady_clock::duration left{};
  while (true) {
    std::string line = TS_TRY(worker_->readLine(deadline));
    if (isReply(line)) return line;
    for (int64_t bytes = cargo != nullptr && cargo->receive ? parseFrameLine(line).value_or(0) : 0;
         bytes > 0;) {
      // However large a file is, it has the time as long as it keeps coming.
      deadline.time = std::chrono::steady_clock::now() + timeout_;
      const std::string chunk = TS_TRY(worker_->readSome(bytes, deadline));
      cargo->receive(chunk);
      bytes -= std::ssize(chunk);
    }
    const auto now = std::chrono::steady_clock::now();
    if (line == kPauseLine) left = std::exchange(deadline.time, now + kLongestPause) - now;
    if (line == kResumeLine) deadline.time = now + left;
  }
}

Result<Json> Runner::awaitReply(const Status& sent, const Deadline& deadline, const Cargo* cargo) {
  const Result<std::string> reply = sent.and_then([&] { return readReply(deadline, cargo); });
  const std::string printed = worker_->takeErrors();
  if (reply) {
    if (log_ && !printed.empty()) log_(printed);
    return parseReply(*reply);
  }
  worker_.reset();
  if (trim(printed).empty()) return Failure(reply.error());
  return fail(reply.error().code, "{}: {}", reply.error().message, lastWords(printed));
}

Result<std::vector<DeviceStatus>> Runner::devices(const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  TS_TRY(connect(stop));
  const Json list =
      TS_TRY(ask(requestLine("devices", Json::object()), Deadline::after(kStartTime, stop)));
  std::vector<DeviceStatus> devices;
  for (const Json& device : list) devices.push_back(TS_TRY(deviceFromJson(device)));
  return devices;
}

Result<DeviceStatus> Runner::describe(const std::string& device,
                                      const std::optional<Workload>& work,
                                      const std::stop_token& stop, const UserKernel* kernel) {
  const std::scoped_lock lock(mutex_);
  TS_TRY(connect(stop));
  Json arguments = {{"device", device}};
  if (work) arguments["workload"] = *work;
  if (kernel != nullptr) arguments["kernel"] = *kernel;
  return deviceFromJson(
      TS_TRY(ask(requestLine("describe", arguments), Deadline::after(kStartTime, stop))));
}

Status Runner::send(const UserFile& file, const std::stop_token& stop) {
  if (TS_TRY(hashFile(file.path)) != file.hash) {
    return fail(Errc::InputChanged, "{} has changed since the workload was made",
                file.path.string());
  }
  std::ifstream content = TS_TRY(openFile(file.path));
  const int64_t bytes = content.seekg(0, std::ios::end).tellg();
  content.seekg(0);
  Status sent = worker_->write(requestLine("put", {{"hash", file.hash}, {"bytes", bytes}}),
                               Deadline::after(timeout_, stop));
  if (sent)
    sent = forEachChunk(content, bytes, [&](std::string_view chunk) {
      return worker_->write(chunk, Deadline::after(timeout_, stop));
    });
  TS_TRY(awaitReply(sent, Deadline::after(timeout_, stop)));
  return {};
}

Result<Json> Runner::askWithCargo(const std::string& line, const Cargo& cargo,
                                  const std::stop_token& stop) {
  const auto askOnce = [&] {
    const Deadline deadline = Deadline::after(timeout_ + cargo.extraTime, stop);
    const Status sent = worker_->write(line, deadline).and_then([&] {
      return worker_->write(cargo.bytes, deadline);
    });
    return awaitReply(sent, deadline, &cargo);
  };
  Result<Json> reply = askOnce();
  for (const UserFile& file : cargo.files) {
    // The message is the hash of the first file that the worker lacks.
    if (reply || reply.error().code != Errc::MissingFile) break;
    if (reply.error().message.text() != file.hash) continue;
    TS_TRY(send(file, stop));
    reply = askOnce();
  }
  return reply;
}

Result<Json> Runner::exchange(std::string_view command, Json arguments, const Cargo& cargo,
                              const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  TS_TRY(connect(stop));
  arguments["bytes"] = cargo.bytes.size();
  return askWithCargo(requestLine(command, std::move(arguments)), cargo, stop);
}

void Runner::replaceWorker() {
  const std::scoped_lock lock(mutex_);
  worker_.reset();
}

Result<WorkerReply> Runner::attempt(const WorkerRun& request, const std::stop_token& stop) {
  TS_TRY(connect(stop));
  const Cargo cargo{.files = request.files(),
                    .extraTime = timeout_ * (request.candidates.size() - 1)};
  const Result<Json> reply = askWithCargo(requestLine("run", request), cargo, stop);
  if (reply) {
    Result<WorkerReply> ran = workerReplyFromJson(*reply);
    if (ran && ran->isSpent) worker_.reset();
    return ran;
  }

  const Error& error = reply.error();
  if (error.code != Errc::Timeout && error.code != Errc::Ended) return Failure(error);
  // If no new worker starts, the connection was at fault, not the kernel.
  TS_TRY(connect(stop));
  const Outcome outcome{
      .verdict = error.code == Errc::Timeout ? Verdict::Timeout : Verdict::Crashed,
      .detail = error.message.text(),
      .provenance = {.version = kVersion}};
  return WorkerReply{std::vector(request.candidates.size(), outcome), true};
}

Result<std::vector<Outcome>> Runner::collectOutcomes(const WorkerRun& request,
                                                     const std::stop_token& stop) {
  WorkerReply reply = TS_TRY(attempt(request, stop));
  if (reply.outcomes.size() != request.candidates.size()) {
    return fail(Errc::BadProtocol, "the worker answered for other candidates");
  }
  if (!reply.isSpent || request.candidates.size() == 1) return reply.outcomes;
  // Alone, the one at fault takes no other with it.
  WorkerRun single = request;
  for (size_t i = 0; i < request.candidates.size(); ++i) {
    single.candidates = {request.candidates[i]};
    reply.outcomes[i] = TS_TRY(collectOutcomes(single, stop)).front();
  }
  return reply.outcomes;
}

Result<std::vector<Trial>> Runner::run(const WorkerRun& request, const std::stop_token& stop) {
  const std::scoped_lock lock(mutex_);
  const std::string time = currentTime();
  std::vector<Outcome> outcomes = TS_TRY(collectOutcomes(request, stop));
  std::vector<Trial> trials;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    trials.push_back({.id = newRecordId(),
                      .time = time,
                      .workload = request.workload,
                      .soc = request.soc,
                      .config = request.candidates[i].config,
                      .device = request.device,
                      .coldCache = request.sampling.coldCache,
                      .outcome = std::move(outcomes[i]),
                      .planHash = request.candidates[i].launch.hash()});
  }
  return trials;
}

}  // namespace tilescope
