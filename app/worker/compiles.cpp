#include "worker/compiles.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/file_lock.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "worker/toolkit.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

// A job gives `atc` a second to end.
constexpr std::chrono::milliseconds kLongestFarewell(1500);

JobFolder folderFor(const CompileRequest& request) {
  std::string identity = toolkitIdentity() + '\n' + join(request.flags, "\n");
  for (const auto& [name, file] : request.files)
    identity.append("\n").append(name).append(" ").append(file.hash);
  return {fs::absolute(cacheFolder()) / "models" / (hashOf(identity) + ".job")};
}

std::optional<CompileState> readState(const fs::path& file) {
  const Result<Json> json = readTextFile(file).and_then(parseJson);
  return json ? std::optional(json->get<CompileState>()) : std::nullopt;
}

std::optional<CompileState> readCached(const JobFolder& folder) {
  const auto state = readState(folder.result() / folder.state().filename());
  return state && hashFile(state->model.path) == state->model.hash ? state : std::nullopt;
}

bool isAlive(const JobFolder& folder) {
  const int pulse = open(folder.pulse().c_str(), O_RDONLY | O_CLOEXEC);
  if (pulse < 0) return false;
  const bool isHeld = flock(pulse, LOCK_SH | LOCK_NB) != 0;
  close(pulse);
  return isHeld;
}

int openLocked(const fs::path& path, int kind) {
  const int file = open(path.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  flock(file, kind);
  return file;
}

/// In a session of its own, and with nothing of the connection open. Its input is `pulse`.
Result<pid_t> spawnJob(const JobFolder& folder, int pulse) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pulse, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const std::array<const char*, 4> words = {"tilescope-worker", kCompileJobFlag.data(),
                                            folder.path.c_str(), nullptr};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, "/proc/self/exe", &actions, &attributes,
                                const_cast<char* const*>(words.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    return fail(Errc::CannotStart, "cannot start {}: {}", words.front(), std::strerror(error));
  return pid;
}

}  // namespace

Compiles::~Compiles() {
  if (lease_ >= 0) close(lease_);
}

Result<CompileState> Compiles::poll(CompileRequest request) {
  if (!findToolkit().problem.empty()) return fail(Errc::NoCann, "{}", findToolkit().problem);
  const JobFolder folder = folderFor(request);
  if (folder.path != awaited_.path) {
    leave();
    if (auto cached = readCached(folder)) return std::move(*cached);
    TS_TRY(join(folder, std::move(request)));
  }
  const bool wasAlive = isAlive(folder);
  CompileState state = readState(folder.state()).value_or(CompileState());
  if (!state.verdict && !wasAlive)
    state = readCached(folder).value_or(CompileState{Verdict::Crashed});
  if (state.verdict) leave();
  return state;
}

Status Compiles::join(const JobFolder& folder, CompileRequest request) {
  std::error_code reportedByLocking;
  fs::create_directories(folder.path.parent_path(), reportedByLocking);
  // Two workers must not both start the job.
  const auto turn = TS_TRY(FileLock::take(folder.path.parent_path() / "starting"));
  if (isAlive(folder)) {
    lease_ = openLocked(folder.lease(), LOCK_SH);
  } else {
    TS_TRY(startJob(folder, std::move(request)));
  }
  awaited_ = folder;
  return {};
}

Status Compiles::startJob(const JobFolder& folder, CompileRequest request) {
  for (auto& [name, file] : request.files) {
    if (fs::path(name).is_absolute() ||
        fs::path(name).lexically_normal().string().starts_with(".."))
      return fail(Errc::BadProtocol, "the file {} would lie outside the compile's folder", name);
    file.path = fs::absolute(TS_TRY(locate(file)));
  }
  std::error_code reportedByWriting;
  fs::remove_all(folder.path, reportedByWriting);
  fs::create_directory(folder.path, reportedByWriting);
  TS_TRY(writeFile(folder.request(), compactJson(request)));
  lease_ = openLocked(folder.lease(), LOCK_SH);
  const int pulse = openLocked(folder.pulse(), LOCK_EX);
  const Result<pid_t> child = spawnJob(folder, pulse);
  close(pulse);
  child_ = TS_TRY(child);
  return {};
}

void Compiles::leave() {
  if (lease_ < 0) return;
  std::ignore = writeFile(awaited_.farewell(), "");
  close(std::exchange(lease_, -1));
  const auto limit = std::chrono::steady_clock::now() + kLongestFarewell;
  const auto hasEnded = [&] {
    return child_ != 0 ? waitpid(child_, nullptr, WNOHANG) != 0 : !isAlive(awaited_);
  };
  while (!hasEnded() && std::chrono::steady_clock::now() < limit)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  child_ = 0;
  awaited_ = {};
}

}  // namespace tilescope
