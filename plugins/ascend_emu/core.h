#pragma once

#include "ascend_emu/core_state.h"
#include "ascend_emu/grid.h"

namespace tilescope::emu {

/// One core, for one block of a launch.
class Core final : public Machine {
 public:
  Core(Grid& grid, int64_t block);

  /// Checks what the kernel leaves behind.
  void finish();
  /// Keeps the calls so far, with the finding as the last.
  void stopAt(const Finding& finding);

  int64_t blockIndex() const override { return block_; }
  int64_t blockCount() const override { return grid_.launchedBlocks(); }
  void setAutoSync(bool isOn) override { state_.hazards.setAutoSync(isOn); }

  int64_t execute(Op op, const Operand* operands, int operandCount, const Lanes& lanes,
                  std::initializer_list<Number> numbers, Where where) override;
  void* access(const Local& place, int64_t bytes, bool writes, Where where) override;
  int64_t convert(Number value, Element target, int roundMode, Where where) override;
  void setAtomic(Atomic kind, Element element, Where where) override;

  int makePool(int parent, int64_t bytes, int sharedWith, Where where) override {
    return state_.buffers.makePool(parent, bytes, sharedWith, where);
  }
  void resetPool(int pool) noexcept override { state_.buffers.resetPool(pool); }
  Local makeBuffer(int pool, int64_t bytes, Where where) override {
    return state_.buffers.makeBuffer(pool, bytes, where);
  }
  Local stackBuffer() const override { return state_.buffers.stackBuffer(); }

  int makeQueue(int pool, Handover handover, int depth, int buffers, int64_t bytes,
                Where where) override {
    return state_.buffers.makeQueue(pool, handover, depth, buffers, bytes, where);
  }
  Local allocate(int queue, Where where) override {
    return state_.buffers.allocate(queue, locate(where));
  }
  void enqueue(int queue, const Local& tensor, Handover handover, Where where) override {
    state_.buffers.enqueue(queue, tensor, handover, where);
  }
  Local dequeue(int queue, Handover handover, Where where) override {
    return state_.buffers.dequeue(queue, handover, locate(where));
  }
  void release(int queue, const Local& tensor, Where where) override {
    state_.buffers.release(queue, tensor, where);
  }
  void awaitFreed(int queue, Where where) override { state_.buffers.awaitFreed(queue, where); }
  QueueState stateOf(int queue, Where where) override {
    return state_.buffers.stateOf(queue, where);
  }

  void barrier(Pipe pipe, Where where) noexcept override;
  void setFlag(Pipe from, Pipe to, int id, Where where) override {
    state_.events.set(from, to, id, where);
  }
  void waitFlag(Pipe from, Pipe to, int id, Where where) override {
    state_.events.wait(from, to, id, where);
  }
  int findEventId(Pipe from, Pipe to, bool takes, Where where) override {
    return state_.events.findId(from, to, takes, where);
  }
  void releaseEventId(Pipe from, Pipe to, int id, Where where) override {
    state_.events.releaseId(from, to, id, where);
  }
  void syncCores(int64_t blocks, Where where) override;

  uint8_t* ubStart() override { return reinterpret_cast<uint8_t*>(state_.ub.start()); }
  void runThreads(int64_t threads, const void* const* pointers, int count, void (*body)(void*),
                  void* context, Where where) override;
  int64_t threadIndex() const override { return threads_ != nullptr ? threads_->current() : 0; }
  int64_t threadCount() const override { return threads_ != nullptr ? threads_->count() : 1; }
  void syncThreads() override {
    if (threads_ != nullptr) threads_->yield();
  }
  void checkAtomic(const void* address, Element element, Where where) override;

  void print(const char* format, std::initializer_list<Number> arguments) override {
    grid_.report().printer.print(format, arguments);
  }
  void dump(const Operand& tensor, int64_t tag, int64_t count, int64_t columns,
            Where where) override;
  [[noreturn]] void trap(const char* condition, Where where) override;
  void checkTiling(const char* type, int64_t bytes, int64_t givenBytes, Where where) override;
  [[noreturn]] void refuse(const char* feature, Where where) override;

 private:
  /// A call that does not know its place gets that of the last one that did.
  Where locate(Where where);
  /// The buffer that SIMT code points into.
  Local bufferAt(const void* address, Where where);

  Grid& grid_;
  int64_t block_;
  CoreState state_;
  Where lastKnown_ = Where();
  std::unique_ptr<Turns> threads_;
};

}  // namespace tilescope::emu
