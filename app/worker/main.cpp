#include <unistd.h>

#include <cstdio>
#include <iostream>

#include "base/files.h"
#include "base/version.h"
#include "kernels/operators.h"
#include "worker/service.h"

int main(int argc, char** /*argv*/) {
  using namespace tilescope;
  if (argc > 1) {
    std::cerr << "tilescope-worker " << kVersion
              << " takes no arguments. Tilescope starts it, and talks to it in JSON lines.\n";
    return 2;
  }
  // Whatever a kernel or a driver prints must not end up among the replies.
  const int replies = dup(STDOUT_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);

  WorkerService service(builtinOperators(), programFolder() / "../lib/tilescope");
  for (std::string line; std::getline(std::cin, line);) {
    if (dprintf(replies, "%s", service.reply(line).c_str()) < 0) return 1;
  }
  return 0;
}
