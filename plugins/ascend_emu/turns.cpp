#include "ascend_emu/turns.h"

namespace tilescope::emu {

void Turns::run() {
  runOwn();
  if (others_.empty()) {
    while (!failure_ && ++current_ < count_) runOwn();
  } else {
    hasEnded_[0] = true;
    passOn();
    for (std::thread& other : others_) other.join();
  }
  if (failure_) std::rethrow_exception(failure_);
}

void Turns::runOwn() try { body_(); } catch (...) {
  if (!failure_) failure_ = std::current_exception();
}

void Turns::yield() {
  const int64_t self = current_;
  if (others_.empty()) {
    // Threads before this one ended without yielding, so there is nobody to wait for.
    if (self > 0 || count_ == 1) return;
    hasEnded_.resize(count_);
    turns_ = std::vector<std::condition_variable>(count_);
    for (int64_t thread = 1; thread < count_; ++thread) {
      others_.emplace_back([this, thread] {
        awaitTurn(thread);
        if (!failure_) runOwn();
        hasEnded_[thread] = true;
        passOn();
      });
    }
  }
  passOn();
  awaitTurn(self);
  if (failure_) std::rethrow_exception(failure_);
}

void Turns::passOn() {
  const std::scoped_lock lock(mutex_);
  for (int64_t tried = 0; tried < count_; ++tried) {
    current_ = (current_ + 1) % count_;
    if (!hasEnded_[current_]) return turns_[current_].notify_one();
  }
}

void Turns::awaitTurn(int64_t thread) {
  std::unique_lock lock(mutex_);
  turns_[thread].wait(lock, [&] { return current_ == thread; });
}

}  // namespace tilescope::emu
