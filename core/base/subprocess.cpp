#include "base/subprocess.h"

#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>

#include "base/text.h"

namespace tilescope {
namespace {

constexpr int kPollMilliseconds = 20;

Status checkDeadline(const Deadline& deadline, const std::string& program) {
  if (deadline.stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
  if (std::chrono::steady_clock::now() > deadline.time) {
    return fail(Errc::Timeout, "{} did not answer in time", program);
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Subprocess>> Subprocess::start(const std::vector<std::string>& command,
                                                      Errors errors) {
  return spawn(command, errors, nullptr);
}

Result<std::unique_ptr<Subprocess>> Subprocess::startTool(const std::vector<std::string>& command) {
  // SIGTERM first, so that a compiler can remove its temporary files.
  return spawn(command, Errors::Keep,
               TS_TRY(Guardian::start("kill -TERM 0; sleep 1; kill -KILL 0")));
}

Result<std::unique_ptr<Subprocess>> Subprocess::spawn(const std::vector<std::string>& command,
                                                      Errors errors,
                                                      std::unique_ptr<Guardian> guardian) {
  // Unlike a pipe, a socket can be written to without risking SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    return fail(Errc::CannotStart, "cannot start {}: {}", command.front(), std::strerror(errno));
  }
  std::unique_ptr<Subprocess> child(new Subprocess(command.front()));
  child->socket_ = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  if (errors == Errors::Keep) {
    // A file in memory never fills up, so the child cannot block on it.
    child->errors_ = memfd_create("errors", MFD_CLOEXEC);
    posix_spawn_file_actions_adddup2(&actions, child->errors_, STDERR_FILENO);
  }
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  pid_t pid = 0;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  if (guardian) {
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setpgroup(&attributes, guardian->group());
  }
  child->guardian_ = std::move(guardian);
  const int error =
      posix_spawnp(&pid, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    return fail(Errc::CannotStart, "cannot start {}: {}", command.front(), std::strerror(error));
  }
  child->pid_ = pid;
  return child;
}

Subprocess::~Subprocess() {
  close(socket_);
  if (errors_ >= 0) close(errors_);
  if (pid_ == 0) return;
  // A chance for srun to cancel its job.
  kill(guardian_ ? -guardian_->group() : pid_, SIGTERM);
  if (awaitExit(Deadline::after(std::chrono::seconds(1)))) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

Status Subprocess::write(std::string_view bytes, const Deadline& deadline) {
  while (!bytes.empty()) {
    TS_TRY(await(POLLOUT, deadline));
    const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno != EAGAIN && errno != EINTR) {
      return ended(TS_TRY(awaitExit(deadline)));
    }
  }
  return {};
}

Result<std::string> Subprocess::readLine(const Deadline& deadline) {
  size_t searched = 0;
  while (true) {
    const size_t end = received_.find('\n', searched);
    if (end != std::string::npos) {
      std::string line = received_.substr(0, end);
      received_.erase(0, end + 1);
      return line;
    }
    searched = received_.size();
    if (!TS_TRY(receive(deadline))) return ended(TS_TRY(awaitExit(deadline)));
  }
}

Result<std::string> Subprocess::readSome(size_t most, const Deadline& deadline) {
  while (received_.empty()) {
    if (!TS_TRY(receive(deadline))) return ended(TS_TRY(awaitExit(deadline)));
  }
  std::string bytes = received_.substr(0, most);
  received_.erase(0, most);
  return bytes;
}

Result<std::string> Subprocess::finish(const Deadline& deadline) {
  shutdown(socket_, SHUT_WR);
  for (bool open = true; open;) open = TS_TRY(receive(deadline));
  const int waitStatus = TS_TRY(awaitExit(deadline));
  if (waitStatus != 0) return ended(waitStatus);
  return std::move(received_);
}

std::string Subprocess::takeErrors() {
  std::string text;
  std::array<char, 4096> chunk{};
  for (ssize_t count = 0; (count = pread(errors_, chunk.data(), chunk.size(), errorsTaken_)) > 0;) {
    text.append(chunk.data(), count);
    errorsTaken_ += count;
  }
  return text;
}

Status Subprocess::await(short event, const Deadline& deadline) const {
  pollfd request{socket_, event, 0};
  do {
    TS_TRY(checkDeadline(deadline, program_));
  } while (poll(&request, 1, kPollMilliseconds) <= 0);
  return {};
}

Result<bool> Subprocess::receive(const Deadline& deadline) {
  TS_TRY(await(POLLIN, deadline));
  std::array<char, 65536> chunk{};
  const ssize_t count = recv(socket_, chunk.data(), chunk.size(), 0);
  if (count > 0) received_.append(chunk.data(), count);
  return count > 0 || (count < 0 && errno == EINTR);
}

Result<int> Subprocess::awaitExit(const Deadline& deadline) {
  int waitStatus = 0;
  // Most children end at once, but a compiler may take an hour.
  for (int waited = 0; pid_ != 0 && waitpid(pid_, &waitStatus, WNOHANG) == 0;
       waited = std::min(waited + 1, 1000)) {
    TS_TRY(checkDeadline(deadline, program_));
    std::this_thread::sleep_for(std::chrono::microseconds(200 + 20 * waited));
  }
  pid_ = 0;
  return waitStatus;
}

Failure Subprocess::ended(int waitStatus) const {
  if (WIFSIGNALED(waitStatus)) {
    return fail(Errc::Ended, "{} was killed: {}", program_, strsignal(WTERMSIG(waitStatus)));
  }
  return fail(Errc::Ended, "{} exited with status {}", program_, WEXITSTATUS(waitStatus));
}

bool isOnPath(std::string_view program) {
  const char* folders = std::getenv("PATH");
  return std::ranges::any_of(
      splitAt(folders != nullptr ? folders : "/bin:/usr/bin", ":"), [&](std::string_view folder) {
        return access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0;
      });
}

Result<std::string> runTool(const std::vector<std::string>& command, const Deadline& deadline) {
  const auto tool = TS_TRY(Subprocess::startTool(command));
  const auto output = tool->finish(deadline);
  if (output) return tool->takeErrors();
  return fail(output.error().code, "{}:\n{}", output.error().message, tool->takeErrors());
}

}  // namespace tilescope
