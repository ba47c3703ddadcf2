#include "cpu/block_pool.h"

#include <hwy/cache_control.h>
#include <pthread.h>

#include <chrono>

namespace tilescope {
namespace {

// Waking a sleeping thread takes longer than a small kernel, so helpers spin between samples.
constexpr std::chrono::milliseconds kSpinTime(2);

void pin(pthread_t thread, int core) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  CPU_SET(core, &cores);
  pthread_setaffinity_np(thread, sizeof cores, &cores);
}

}  // namespace

BlockPool::BlockPool() {
  sched_getaffinity(0, sizeof originalCores_, &originalCores_);
  size_t thread = 0;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (!CPU_ISSET(core, &originalCores_)) continue;
    if (thread > 0) helpers_.emplace_back([this, thread] { help(thread); });
    pin(thread > 0 ? helpers_.back().native_handle() : pthread_self(), core);
    ++thread;
  }
}

BlockPool::~BlockPool() {
  task_ = nullptr;
  ++round_;
  round_.notify_all();
  helpers_.clear();
  sched_setaffinity(0, sizeof originalCores_, &originalCores_);
}

void BlockPool::run(int64_t blocks, const Task& task) {
  if (blocks == 1) return task(0, 0);
  task_ = &task;
  blocks_ = blocks;
  busyHelpers_ = helpers_.size();
  ++round_;
  round_.notify_all();
  runShare(0);
  while (busyHelpers_ > 0) hwy::Pause();
}

void BlockPool::help(size_t thread) {
  for (uint32_t seen = 0;; ++seen) {
    const auto sleepAt = std::chrono::steady_clock::now() + kSpinTime;
    while (round_ == seen && std::chrono::steady_clock::now() < sleepAt) hwy::Pause();
    round_.wait(seen);
    if (task_ == nullptr) return;
    runShare(thread);
    --busyHelpers_;
  }
}

void BlockPool::runShare(size_t thread) const {
  const auto boundary = [&](size_t index) {
    return static_cast<int64_t>(blocks_ * index / threads());
  };
  for (int64_t block = boundary(thread); block < boundary(thread + 1); ++block) {
    (*task_)(block, thread);
  }
}

}  // namespace tilescope
