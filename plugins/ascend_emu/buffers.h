#pragma once

#include <deque>

#include "ascend_emu/events.h"
#include "ascend_emu/spaces.h"

namespace tilescope::emu {

/// The buffers that a TPipe and its pools lay out, and the queues that hand them on.
class Buffers {
 public:
  Buffers(int64_t ubBytes, Events& events, Warnings& warnings);

  int64_t usedBytes() const { return pools_.front().next; }
  Local stackBuffer() const;
  /// The whole buffer of UB that an address lies in; its space is `None` if there is none.
  Local bufferAt(int64_t address) const;

  int makePool(int parent, int64_t bytes, int sharedWith, Where where);
  void resetPool(int pool) noexcept;
  Local makeBuffer(int pool, int64_t bytes, Where where);

  int makeQueue(int pool, Handover handover, int depth, int buffers, int64_t bytes, Where where);
  Local allocate(int queue, Where where);
  void enqueue(int queue, const Local& tensor, Handover handover, Where where);
  Local dequeue(int queue, Handover handover, Where where);
  void release(int queue, const Local& tensor, Where where);
  void awaitFreed(int queue, Where where);
  QueueState stateOf(int queue, Where where);

  /// Warns of a tensor that was freed. Its bytes are still there, and flags may still order them.
  void noteUse(const Local& tensor, Where where) {
    if (tensor.buffer >= 0 && !isHeld(tensor)) warnOfFreed(tensor, where);
  }
  /// At the kernel's end.
  void warnOfUnfreed();

 private:
  struct Pool {
    Space space;
    int64_t begin, end, next;
    std::vector<int> buffers;
  };
  struct Buffer {
    Space space;
    int64_t address, bytes;
    int queue = -1;
    bool isFree = true;
    int32_t lease = 0;
    /// What its next AllocTensor waits for.
    std::optional<Events::Pending> freed;
    Where allocatedAt = Where(), freedAt = Where();
  };
  struct Queue {
    Handover handover;
    size_t depth;
    int firstBuffer, buffers, next = 0;
    std::deque<std::pair<int, Events::Pending>> waiting;
  };

  Pool& poolAt(int pool, Where where);
  Queue& queueAt(int queue, Where where);
  int64_t take(int pool, int64_t copies, int64_t bytes, Where where);
  int addBuffers(int pool, int count, int64_t bytes, Where where);
  Local placeOf(int buffer) const;
  Buffer& bufferOf(int queue, const Local& tensor, Where where);
  void awaitFreed(Buffer& buffer) noexcept;
  bool isHeld(const Local& tensor) const;
  void warnOfFreed(const Local& tensor, Where where);

  Events& events_;
  Warnings& warnings_;
  std::vector<Pool> pools_;
  std::vector<Buffer> buffers_;
  std::vector<Queue> queues_;
};

}  // namespace tilescope::emu
