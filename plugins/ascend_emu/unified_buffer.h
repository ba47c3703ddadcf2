#pragma once

#include <deque>
#include <span>

#include "ascend_emu/hazards.h"

namespace tilescope::emu {

/// What no kernel should read: a NaN of any float type, and -1 as an integer.
inline constexpr std::byte kPoison{0xff};

/// One core's UB, with its buffers and their queues.
class UnifiedBuffer {
 public:
  UnifiedBuffer(std::span<std::byte> memory, Hazards& hazards)
      : memory_(memory), hazards_(hazards) {}

  int64_t usedBytes() const { return used_; }

  int makeQueue(QueueKind kind, int depth, int buffers, int64_t bytes, Where where);
  Local allocate(int queue, Where where);
  void enqueue(int queue, Local tensor, Where where);
  Local dequeue(int queue, Where where);
  void release(int queue, Local tensor, Where where);
  /// At the kernel's end.
  void checkAllReleased() const;

  QueueKind kindOf(Local place, Where where) const;
  void checkAligned(Local place, Where where) const;
  /// Checks the bounds, and tells the Hazards of an access by the present instruction.
  std::byte* touch(Local place, int64_t bytes, bool writes, Where where);

  bool contains(const void* address) const;
  /// A write by SIMT code. Its plain accesses are not seen, so 0 bytes stand for the whole buffer.
  void touchAround(const void* address, int64_t bytes, Where where);

 private:
  enum class State : uint8_t { Free, Held, Queued };

  struct Buffer {
    int queue;
    int64_t start, bytes;
    State state = State::Free;
    int64_t lease = 0;
    /// What its next user waits for.
    Hazards::Clock handedOver{};
    Where allocatedAt{};
  };
  struct Queue {
    QueueKind kind;
    size_t depth;
    std::deque<int> free, waiting;
  };

  Queue& queueAt(int queue, Where where);
  const Buffer& held(Local place, Where where) const;
  Buffer& heldFrom(int queue, Local place, Where where);

  std::span<std::byte> memory_;
  Hazards& hazards_;
  int64_t used_ = 0;
  std::vector<Buffer> buffers_;
  std::vector<Queue> queues_;
};

}  // namespace tilescope::emu
