#include "base/guardian.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace tilescope {

Result<std::unique_ptr<Guardian>> Guardian::start(const std::string& script,
                                                  const std::string& argument) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return fail(Errc::CannotStart, "cannot start {}: {}", "sh", std::strerror(errno));
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  const std::string whole = "trap '' TERM HUP; read -r _; " + script;
  const std::array<const char*, 6> words = {"sh",   "-c", whole.c_str(), "sh", argument.c_str(),
                                            nullptr};
  pid_t pid = 0;
  const int error = posix_spawn(&pid, "/bin/sh", &actions, &attributes,
                                const_cast<char* const*>(words.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error == 0) return std::unique_ptr<Guardian>(new Guardian(pid, ends[1]));
  close(ends[1]);
  return fail(Errc::CannotStart, "cannot start {}: {}", "sh", std::strerror(error));
}

Guardian::~Guardian() {
  kill(-pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
  close(lifeline_);
}

}  // namespace tilescope
