#include <algorithm>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <new>
#include <thread>

#include "cli/cli.h"
#include "kernels/operators.h"

namespace {

/// The first Ctrl-C asks the work to stop. A second, or work that does not listen, ends the
/// process.
std::stop_token stopOnInterrupt() {
  std::stop_source source;
  sigset_t interrupt;
  sigemptyset(&interrupt);
  sigaddset(&interrupt, SIGINT);
  // Workers inherit the mask, so the terminal's signal is not taken for a kernel's crash.
  pthread_sigmask(SIG_BLOCK, &interrupt, nullptr);
  std::thread([source, interrupt]() mutable {
    int received = 0;
    sigwait(&interrupt, &received);
    source.request_stop();
    const timespec grace{2, 0};
    sigtimedwait(&interrupt, nullptr, &grace);
    _exit(128 + SIGINT);
  }).detach();
  return source.get_token();
}

/// Unwinding would not do, since freeing a JSON document allocates too.
template <bool kPrintsJson>
[[noreturn]] void exitForLackOfMemory() {
  if (kPrintsJson) std::puts(R"({"error": "no_memory", "message": "out of memory"})");
  std::fflush(stdout);
  std::fputs("tilescope: out of memory\n", stderr);
  _exit(2);
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::set_new_handler(std::ranges::count(words, "--json") > 0 ? exitForLackOfMemory<true>
                                                               : exitForLackOfMemory<false>);
  return tilescope::runCli(words, tilescope::builtinOperators(), std::cout, std::cerr,
                           stopOnInterrupt());
}
