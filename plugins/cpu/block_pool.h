#pragma once

#include <sched.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <thread>
#include <vector>

namespace tilescope {

/// Runs blocks on one thread per core; the creating thread is one of them. Threads are pinned,
/// because unpinned ones often share a core for the few microseconds that a kernel lasts.
class BlockPool {
 public:
  using Task = std::function<void(int64_t block, size_t thread)>;

  BlockPool();
  ~BlockPool();
  BlockPool(const BlockPool&) = delete;
  BlockPool& operator=(const BlockPool&) = delete;

  size_t threads() const { return helpers_.size() + 1; }

  /// Returns when every block has run. Each thread takes an equal run of blocks.
  void run(int64_t blocks, const Task& task);

 private:
  void help(size_t thread);
  void runShare(size_t thread) const;

  cpu_set_t originalCores_{};
  const Task* task_ = nullptr;  // Null tells the helpers to leave.
  int64_t blocks_ = 0;
  std::atomic<uint32_t> round_ = 0;
  std::atomic<size_t> busyHelpers_ = 0;
  std::vector<std::jthread> helpers_;
};

}  // namespace tilescope
