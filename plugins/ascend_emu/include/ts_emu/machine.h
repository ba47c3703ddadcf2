// What the Ascend C headers of Tilescope's emulator ask of it. A kernel calls it through one
// pointer, and so links with nothing.
#pragma once

#include <initializer_list>

#include "ts_emu/call.h"

namespace ts_emu {

/// The unit that fills a queue's buffers, and the one that uses them.
struct Handover {
  Pipe producer, consumer;
};

struct QueueState {
  int32_t waiting, idleBuffers;
};

enum class Atomic : uint8_t { None, Add, Max, Min };

/// The state of a core that a kernel sets and reads directly.
struct Registers {
  uint64_t maskLow = ~uint64_t{0}, maskHigh = ~uint64_t{0};
  /// In counter mode, `maskLow` is a number of elements.
  bool isCounting = false;
  uint64_t compareBits[2] = {};
  /// Their type is `Other` until they are set.
  Number padValue, dequantScale;
  /// Of the last ReduceSum.
  Number sum;
  /// How many pairs the last MrgSort took from each list.
  uint16_t merged[4] = {};
  void* pipe = nullptr;
  uint8_t* systemWorkspace = nullptr;
};

/// One core. Whatever a kernel does wrong, these throw.
class Machine {
 public:
  /// The TPipe's own buffers are in this pool.
  static constexpr int kMainPool = 0;
  /// The TPipe has one more for each memory of a cube core.
  static constexpr int mainPoolOf(Space space) {
    return static_cast<int>(space) - static_cast<int>(Space::Ub);
  }

  virtual ~Machine() = default;

  virtual int64_t blockIndex() const = 0;
  virtual int64_t blockCount() const = 0;
  /// Whether the compiler is taken to order vector calls, and the scalar unit with all others.
  virtual void setAutoSync(bool isOn) = 0;
  Registers registers;

  /// Returns the call's result, if it has one.
  virtual int64_t execute(Op op, const Operand* operands, int operandCount, const Lanes& lanes,
                          std::initializer_list<Number> numbers, Where where) = 0;
  /// By the scalar unit. Returns the host's address of the bytes.
  virtual void* access(const Local& place, int64_t bytes, bool writes, Where where) = 0;
  /// ScalarCast. Returns the result's bits.
  virtual int64_t convert(Number value, Element target, int roundMode, Where where) = 0;
  virtual void setAtomic(Atomic kind, Element element, Where where) = 0;

  /// `sharedWith` is the pool whose region it uses too, or negative.
  virtual int makePool(int parent, int64_t bytes, int sharedWith, Where where) = 0;
  /// Waits for the freed buffers, and starts again at the pool's first address.
  virtual void resetPool(int pool) noexcept = 0;
  virtual Local makeBuffer(int pool, int64_t bytes, Where where) = 0;
  /// The UB above the last buffer.
  virtual Local stackBuffer() const = 0;

  virtual int makeQueue(int pool, Handover handover, int depth, int buffers, int64_t bytes,
                        Where where) = 0;
  virtual Local allocate(int queue, Where where) = 0;
  virtual void enqueue(int queue, const Local& tensor, Handover handover, Where where) = 0;
  virtual Local dequeue(int queue, Handover handover, Where where) = 0;
  virtual void release(int queue, const Local& tensor, Where where) = 0;
  virtual void awaitFreed(int queue, Where where) = 0;
  virtual QueueState stateOf(int queue, Where where) = 0;

  /// `kPipes` stands for all.
  virtual void barrier(Pipe pipe, Where where) noexcept = 0;
  virtual void setFlag(Pipe from, Pipe to, int id, Where where) = 0;
  virtual void waitFlag(Pipe from, Pipe to, int id, Where where) = 0;
  /// The lowest ID that is not taken.
  virtual int findEventId(Pipe from, Pipe to, bool takes, Where where) = 0;
  virtual void releaseEventId(Pipe from, Pipe to, int id, Where where) = 0;
  /// Waits for the first `blocks` blocks.
  virtual void syncCores(int64_t blocks, Where where) = 0;

  /// The host's address of the first byte of UB.
  virtual uint8_t* ubStart() = 0;
  /// `pointers` are the arguments that may lead into UB.
  virtual void runThreads(int64_t threads, const void* const* pointers, int count,
                          void (*body)(void*), void* context, Where where) = 0;
  virtual int64_t threadIndex() const = 0;
  virtual int64_t threadCount() const = 0;
  virtual void syncThreads() = 0;
  virtual void checkAtomic(const void* address, Element element, Where where) = 0;

  virtual void print(const char* format, std::initializer_list<Number> arguments) = 0;
  virtual void dump(const Operand& tensor, int64_t tag, int64_t count, int64_t columns,
                    Where where) = 0;
  /// `condition` is the text of an assertion that does not hold, or null for Trap.
  [[noreturn]] virtual void trap(const char* condition, Where where) = 0;
  /// Throws if the kernel's tiling struct is larger than the tiling that it is given.
  virtual void checkTiling(const char* type, int64_t bytes, int64_t givenBytes, Where where) = 0;
  /// For what is legal on a chip, and is not emulated.
  [[noreturn]] virtual void refuse(const char* feature, Where where) = 0;
};

}  // namespace ts_emu
