#include <poll.h>
#include <unistd.h>

#include <fcntl.h>
#include <cstdio>
#include <iostream>
#include <thread>

#include "base/version.h"
#include "kernels/operators.h"
#include "worker/service.h"

namespace {

/// A kernel that hangs must not hold its device once nobody waits for the reply.
void exitWhenClosed(int replies) {
  std::thread([replies] {
    pollfd closing{replies, 0, 0};
    while (poll(&closing, 1, -1) <= 0) continue;
    _exit(1);
  }).detach();
}

}  // namespace

int main(int argc, char** argv) {
  using namespace tilescope;
  if (argc == 3 && argv[1] == kCompileJobFlag) return runCompileJob({argv[2]});
  if (argc > 1) {
    std::cerr << "tilescope-worker " << kVersion
              << " takes no arguments. Tilescope starts it, and talks to it in JSON lines.\n";
    return 2;
  }
  // Whatever a kernel or a driver prints must not end up among the replies.
  const int replies = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  exitWhenClosed(replies);
  std::ios::sync_with_stdio(false);

  const auto sendLine = [replies](std::string_view line) {
    dprintf(replies, "%s\n", std::string(line).c_str());
  };
  const auto sendBytes = [replies](std::string_view bytes) {
    dprintf(replies, "%s", frameLine(bytes.size()).c_str());
    for (ssize_t sent = 0;
         !bytes.empty() && (sent = write(replies, bytes.data(), bytes.size())) > 0;)
      bytes.remove_prefix(sent);
  };
  WorkerService service(builtinOperators(), Plugins::installed(), sendLine, sendBytes);
  for (std::string line; std::getline(std::cin, line);) {
    if (dprintf(replies, "%s", service.reply(line, std::cin).c_str()) < 0) return 1;
  }
  return 0;
}
