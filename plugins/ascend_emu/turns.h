#pragma once

#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tilescope::emu {

/// Runs the cores of a launch, or the threads of a SIMT call, one at a time. They are plain calls
/// until the first of them yields; only then does each get a stack of its own.
class Turns {
 public:
  Turns(int64_t count, std::function<void()> body) : count_(count), body_(std::move(body)) {}

  /// Passes on the first exception of any thread.
  void run();
  /// Returns once each of the others has yielded or ended.
  void yield();

  int64_t count() const { return count_; }
  int64_t current() const { return current_; }

 private:
  void runOwn();
  /// Lets the next thread that has not ended run.
  void passOn();
  void awaitTurn(int64_t thread);

  int64_t count_;
  std::function<void()> body_;
  int64_t current_ = 0;
  std::exception_ptr failure_;
  std::vector<bool> hasEnded_;
  std::mutex mutex_;
  std::vector<std::condition_variable> turns_;
  std::vector<std::thread> others_;
};

}  // namespace tilescope::emu
