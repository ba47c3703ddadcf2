#pragma once

#include <map>
#include <memory>

#include "ascend_emu/finding.h"

namespace tilescope::emu {

/// The device's memory, and which core wrote where since the cores last met.
class GlobalMemory {
 public:
  struct Write {
    uintptr_t end;
    int64_t core;
    Where where;
  };

  /// Poisoned, and aligned to 64 bytes. Null if there is no room.
  void* allocate(size_t bytes);
  /// False if that is no allocation.
  bool release(void* address);
  bool isEmpty() const { return allocations_.empty(); }

  /// The size of the tensor that starts at or below the address, and the address's offset in it.
  std::pair<int64_t, int64_t> locate(const void* address) const;
  /// Whether the bytes lie within one allocation.
  bool holds(const void* address, int64_t bytes) const;
  void checkWrite(const void* address, int64_t bytes, Where where) const;
  /// Returns how far the bytes run past their tensor. aclrtMalloc leaves room for up to two blocks.
  int64_t checkRead(const void* address, int64_t bytes, Where where) const;
  /// Finds a write just past a tensor that no call made, but a plain pointer.
  void checkMargins();

  /// Throws if another core has written any of the bytes, unless both did so atomically.
  void noteWrite(int64_t core, const void* address, int64_t bytes, bool isAtomic, Where where);
  /// A write of any of the bytes by another core than `core`; null if there is none.
  const Write* findWriteByOther(int64_t core, const void* address, int64_t bytes) const;
  void forgetWrites();

 private:
  struct Allocation {
    std::unique_ptr<std::byte, void (*)(void*)> memory;
    int64_t bytes;
  };
  /// By their first address. They are disjoint, and a byte keeps its first writer.
  using Writes = std::map<uintptr_t, Write>;

  [[noreturn]] void reportOutside(const void* address, int64_t bytes, Where where) const;

  std::map<uintptr_t, Allocation> allocations_;
  Writes plainWrites_, atomicWrites_;
};

}  // namespace tilescope::emu
