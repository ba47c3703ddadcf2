#pragma once

#include <map>
#include <memory>
#include <vector>

#include "ascend_emu/finding.h"

namespace tilescope::emu {

/// The device's memory, and which core of a launch wrote where.
class GlobalMemory {
 public:
  /// Poisoned, and aligned to 64 bytes. Null if there is no room.
  void* allocate(size_t bytes);
  /// False if that is no allocation.
  bool release(void* address);
  bool isEmpty() const { return allocations_.empty(); }

  /// Whether the bytes lie within one allocation.
  bool holds(const void* address, int64_t bytes) const;
  void check(const void* address, int64_t bytes, Where where) const;

  void noteWrite(int64_t core, const void* address, int64_t bytes, bool isAtomic, Where where);
  /// Finds two cores that wrote the same bytes, unless both added atomically. Forgets all writes.
  void checkWrites();
  void forgetWrites() { writes_.clear(); }

 private:
  struct Allocation {
    std::unique_ptr<void, void (*)(void*)> memory;
    size_t bytes;
  };
  struct Write {
    uintptr_t begin, end;
    int64_t core;
    bool isAtomic;
    Where where;
  };

  std::map<uintptr_t, Allocation> allocations_;
  std::vector<Write> writes_;
};

}  // namespace tilescope::emu
