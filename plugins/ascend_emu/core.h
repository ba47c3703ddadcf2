#pragma once

#include <optional>

#include "ascend_emu/emulator.h"
#include "ascend_emu/simt.h"
#include "ascend_emu/unified_buffer.h"

namespace tilescope::emu {

/// One vector core, for one block of a launch.
class Core final : public Machine {
 public:
  Core(const LaunchShape& shape, int64_t block, std::span<std::byte> ub, GlobalMemory& memory,
       TsCoreCounts& counts)
      : shape_(shape), block_(block), memory_(memory), counts_(counts), ub_(ub, hazards_) {}

  /// Checks what the kernel leaves behind.
  void finish() const;

  int64_t blockIndex() const override { return block_; }
  int64_t blockCount() const override { return shape_.blocks; }

  int makeQueue(QueueKind kind, int depth, int buffers, int64_t bytes, Where where) override {
    return ub_.makeQueue(kind, depth, buffers, bytes, where);
  }
  Local allocate(int queue, Where where) override { return ub_.allocate(queue, where); }
  void enqueue(int queue, Local tensor, Where where) override { ub_.enqueue(queue, tensor, where); }
  Local dequeue(int queue, Where where) override { return ub_.dequeue(queue, where); }
  void release(int queue, Local tensor, Where where) override { ub_.release(queue, tensor, where); }

  void* access(Local place, int64_t bytes, bool writes, Where where) override;
  void accessGlobal(const void* address, int64_t bytes, bool writes, Where where) override;
  void copyIn(Local to, const void* from, Element element, Rows rows, Padding padding,
              Where where) override;
  void copyOut(void* to, Local from, Element element, Rows rows, Where where) override;
  void compute(const VectorCall& call, Where where) override;
  void setAtomicAdd(Element element, Where where) override;

  void barrier(Unit unit) override { hazards_.barrier(unit); }
  void setFlag(Unit from, Unit to, int id, Where where) override {
    hazards_.setFlag(from, to, id, where);
  }
  void waitFlag(Unit from, Unit to, int id, Where where) override {
    hazards_.waitFlag(from, to, id, where);
  }

  void* addressOf(Local place, Where where) override { return ub_.touch(place, 0, false, where); }
  void runThreads(int64_t threads, const void* const* pointers, int count, void (*body)(void*),
                  void* context, Where where) override;
  int64_t threadIndex() const override { return threads_ != nullptr ? threads_->current() : 0; }
  int64_t threadCount() const override { return threads_ != nullptr ? threads_->count() : 1; }
  void syncThreads() override {
    if (threads_ != nullptr) threads_->synchronise();
  }
  void checkAtomic(const void* address, Element element, Where where) override;

  float widen(uint16_t bits, Type type) const override;
  uint16_t narrow(float value, Type type) const override;

 private:
  void checkCopy(Local place, QueueKind position, Element element, Rows rows, int64_t ubGap,
                 Where where) const;

  LaunchShape shape_;
  int64_t block_;
  GlobalMemory& memory_;
  TsCoreCounts& counts_;
  Hazards hazards_;
  UnifiedBuffer ub_;
  /// While copies out add to what is there.
  std::optional<std::pair<Element, Where>> atomic_;
  std::unique_ptr<SimtThreads> threads_;
};

}  // namespace tilescope::emu
