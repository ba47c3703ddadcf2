#include "ascend_emu/global_memory.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace tilescope::emu {

void* GlobalMemory::allocate(size_t bytes) {
  constexpr size_t kAlignment = 64;
  // A spare line, so that running off one tensor never lands in the next.
  const size_t reserved = (bytes / kAlignment + 2) * kAlignment;
  void* memory = std::aligned_alloc(kAlignment, reserved);
  if (memory == nullptr) return nullptr;
  allocations_.emplace(reinterpret_cast<uintptr_t>(memory), Allocation{{memory, std::free}, bytes});
  return std::memset(memory, 0xff, reserved);
}

bool GlobalMemory::release(void* address) {
  return allocations_.erase(reinterpret_cast<uintptr_t>(address)) > 0;
}

bool GlobalMemory::holds(const void* address, int64_t bytes) const {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  auto allocation = allocations_.upper_bound(begin);
  if (allocation == allocations_.begin()) return false;
  --allocation;
  const size_t offset = begin - allocation->first;
  return offset <= allocation->second.bytes &&
         std::cmp_less_equal(bytes, allocation->second.bytes - offset);
}

void GlobalMemory::check(const void* address, int64_t bytes, Where where) const {
  if (holds(address, bytes)) return;
  throw Finding{Finding::Kind::OutOfBounds, where,
                holds(address, 0)
                    ? Message("{} B of global memory run past the end of a tensor", bytes)
                    : Message("{} B of global memory lie in no tensor", bytes)};
}

void GlobalMemory::noteWrite(int64_t core, const void* address, int64_t bytes, bool isAtomic,
                             Where where) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  if (!writes_.empty()) {
    Write& last = writes_.back();
    if (last.core == core && last.isAtomic == isAtomic && last.where.line == where.line &&
        begin >= last.begin && begin <= last.end) {
      last.end = std::max(last.end, begin + bytes);
      return;
    }
  }
  writes_.push_back({begin, begin + bytes, core, isAtomic, where});
}

void GlobalMemory::checkWrites() {
  std::vector<Write> writes = std::exchange(writes_, {});
  std::ranges::sort(writes, {}, &Write::begin);
  // For plain and for atomic writes: the one that reaches furthest, and that of another core.
  std::array<std::array<const Write*, 2>, 2> furthest{};
  for (const Write& write : writes) {
    for (const auto& kind : furthest) {
      for (const Write* other : kind) {
        if (other == nullptr || other->end <= write.begin || other->core == write.core ||
            (other->isAtomic && write.isAtomic))
          continue;
        throw Finding{
            Finding::Kind::CoresOverlap,
            write.where,
            {"core {} writes {} B that core {} writes at {}", write.core,
             std::min(write.end, other->end) - write.begin, other->core, placeText(other->where)}};
      }
    }
    auto& [first, second] = furthest[write.isAtomic ? 1 : 0];
    if (first == nullptr || write.end > first->end) {
      if (first != nullptr && first->core != write.core) second = first;
      first = &write;
    } else if (write.core != first->core && (second == nullptr || write.end > second->end)) {
      second = &write;
    }
  }
}

}  // namespace tilescope::emu
