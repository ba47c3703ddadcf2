// What the Ascend C headers of Tilescope's emulator ask of it. A kernel calls it through one
// pointer, and so links with nothing.
#pragma once

#include <cstdint>

namespace ts_emu {

/// A place in the kernel's source.
struct Where {
  const char* file;
  int line;

  static constexpr Where here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    return {file, line};
  }
};

enum class Type { Half, BFloat, Float, Int16, Int32, UInt32, Int64, Other };

struct Element {
  Type type;
  int64_t bytes;
};

/// They run at the same time. `In` is MTE2, and `Out` is MTE3.
enum Unit { kScalar, kVector, kIn, kOut, kUnits };

enum class QueueKind { Calc, In, Out, Bound };

/// A place in UB.
struct Local {
  int buffer = -1;
  /// Tells one AllocTensor of the buffer from the next.
  int64_t lease = 0;
  int64_t offset = 0;
};

struct Rows {
  int64_t count, bytes, sourceGap, targetGap;
};

struct Padding {
  bool fills;
  int64_t left, right;
  const void* value;
};

enum class Operation {
  Duplicate,
  Add,
  Sub,
  Mul,
  Div,
  Max,
  Min,
  Adds,
  Muls,
  Abs,
  Exp,
  Sqrt,
  Cast,
  ReduceSum
};

struct VectorCall {
  Operation operation;
  Element target, source;
  Local to, first, second;
  int64_t count;
  const void* scalar;
  bool roundsToNearest;
};

/// One core. Whatever a kernel does wrong, these throw.
class Machine {
 public:
  virtual ~Machine() = default;

  virtual int64_t blockIndex() const = 0;
  virtual int64_t blockCount() const = 0;

  virtual int makeQueue(QueueKind kind, int depth, int buffers, int64_t bytes, Where where) = 0;
  /// Also gets a TBuf's one buffer.
  virtual Local allocate(int queue, Where where) = 0;
  virtual void enqueue(int queue, Local tensor, Where where) = 0;
  virtual Local dequeue(int queue, Where where) = 0;
  virtual void release(int queue, Local tensor, Where where) = 0;

  // By the scalar unit.
  virtual void* access(Local place, int64_t bytes, bool writes, Where where) = 0;
  virtual void accessGlobal(const void* address, int64_t bytes, bool writes, Where where) = 0;

  virtual void copyIn(Local to, const void* from, Element element, Rows rows, Padding padding,
                      Where where) = 0;
  virtual void copyOut(void* to, Local from, Element element, Rows rows, Where where) = 0;
  virtual void compute(const VectorCall& call, Where where) = 0;
  /// An element of no bytes turns it off.
  virtual void setAtomicAdd(Element element, Where where) = 0;

  /// `kUnits` stands for all.
  virtual void barrier(Unit unit) = 0;
  virtual void setFlag(Unit from, Unit to, int id, Where where) = 0;
  virtual void waitFlag(Unit from, Unit to, int id, Where where) = 0;

  virtual void* addressOf(Local place, Where where) = 0;
  /// `pointers` are the arguments that may lead into UB.
  virtual void runThreads(int64_t threads, const void* const* pointers, int count,
                          void (*body)(void*), void* context, Where where) = 0;
  virtual int64_t threadIndex() const = 0;
  virtual int64_t threadCount() const = 0;
  virtual void syncThreads() = 0;
  virtual void checkAtomic(const void* address, Element element, Where where) = 0;

  virtual float widen(uint16_t bits, Type type) const = 0;
  virtual uint16_t narrow(float value, Type type) const = 0;
};

}  // namespace ts_emu
