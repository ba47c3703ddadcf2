#include "ascend_emu/global_memory.h"

#include <algorithm>
#include <span>

#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

using Writes = std::map<uintptr_t, GlobalMemory::Write>;

constexpr int64_t kLineBytes = 64;

/// With a spare line, so that running off one tensor never lands in the next.
int64_t reservedFor(int64_t bytes) { return (bytes / kLineBytes + 2) * kLineBytes; }

/// The first write that ends after `begin`.
template <typename Map>
auto firstAfter(Map& writes, uintptr_t begin) {
  auto at = writes.upper_bound(begin);
  return at != writes.begin() && std::prev(at)->second.end > begin ? std::prev(at) : at;
}

const Writes::value_type* findOther(const Writes& writes, int64_t core, uintptr_t begin,
                                    uintptr_t end) {
  for (auto at = firstAfter(writes, begin); at != writes.end() && at->first < end; ++at) {
    if (at->second.core != core) return &*at;
  }
  return nullptr;
}

/// Adds the parts of `write` that nothing covers yet, and joins them to their like neighbours.
void cover(Writes& writes, uintptr_t begin, const GlobalMemory::Write& write) {
  const auto isAlike = [&](Writes::iterator other) {
    return other->second.core == write.core && other->second.where.line == write.where.line;
  };
  auto next = firstAfter(writes, begin);
  while (begin < write.end) {
    if (next == writes.end() || next->first > begin) {
      const uintptr_t end = next == writes.end() ? write.end : std::min(write.end, next->first);
      const bool continues = next != writes.begin() && std::prev(next)->second.end == begin &&
                             isAlike(std::prev(next));
      const auto own = continues ? std::prev(next) : writes.emplace_hint(next, begin, write);
      own->second.end = end;
      if (next != writes.end() && next->first == end && isAlike(next)) {
        own->second.end = next->second.end;
        writes.erase(next);
      }
      next = own;
    }
    begin = next++->second.end;
  }
}

}  // namespace

void* GlobalMemory::allocate(size_t bytes) {
  const auto size = static_cast<int64_t>(bytes);
  auto* memory = static_cast<std::byte*>(std::aligned_alloc(kLineBytes, reservedFor(size)));
  if (memory == nullptr) return nullptr;
  allocations_.emplace(reinterpret_cast<uintptr_t>(memory), Allocation{{memory, std::free}, size});
  std::fill_n(memory, reservedFor(size), kPoison);
  return memory;
}

bool GlobalMemory::release(void* address) {
  return allocations_.erase(reinterpret_cast<uintptr_t>(address)) > 0;
}

std::pair<int64_t, int64_t> GlobalMemory::locate(const void* address) const {
  constexpr int64_t kFarAway = int64_t{1} << 60;
  const auto begin = reinterpret_cast<uintptr_t>(address);
  auto allocation = allocations_.upper_bound(begin);
  if (allocation == allocations_.begin()) return {0, kFarAway};
  --allocation;
  return {allocation->second.bytes, std::min<uintptr_t>(begin - allocation->first, kFarAway)};
}

bool GlobalMemory::holds(const void* address, int64_t bytes) const {
  const auto [size, offset] = locate(address);
  return bytes >= 0 && bytes <= size - offset;
}

void GlobalMemory::reportOutside(const void* address, int64_t bytes, Where where) const {
  const auto [size, offset] = locate(address);
  throw Finding{Finding::Kind::OutOfBounds, where,
                offset < reservedFor(size)
                    ? Message("{} B of global memory run past the end of a tensor, which has {} B, "
                              "from its byte {}; DataCopyPad copies an exact length",
                              bytes, size, offset)
                    : Message("{} B of global memory lie in no tensor", bytes)};
}

void GlobalMemory::checkWrite(const void* address, int64_t bytes, Where where) const {
  if (!holds(address, bytes)) reportOutside(address, bytes, where);
}

int64_t GlobalMemory::checkRead(const void* address, int64_t bytes, Where where) const {
  const auto [size, offset] = locate(address);
  if (bytes > alignUp(size, kBlockBytes) + kBlockBytes - offset)
    reportOutside(address, bytes, where);
  return std::max<int64_t>(offset + bytes - size, 0);
}

void GlobalMemory::checkMargins() {
  int64_t harmed = -1;
  for (const auto& [start, allocation] : allocations_) {
    const std::span margin(allocation.memory.get() + allocation.bytes,
                           reservedFor(allocation.bytes) - allocation.bytes);
    if (std::ranges::count(margin, kPoison) != std::ssize(margin)) harmed = allocation.bytes;
    std::ranges::fill(margin, kPoison);
  }
  if (harmed < 0) return;
  throw Finding{Finding::Kind::OutOfBounds,
                Where(),
                {"a plain pointer writes past the end of a tensor of {} B", harmed}};
}

void GlobalMemory::noteWrite(int64_t core, const void* address, int64_t bytes, bool isAtomic,
                             Where where) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  const uintptr_t end = begin + bytes;
  const auto* other = findOther(plainWrites_, core, begin, end);
  if (other == nullptr && !isAtomic) other = findOther(atomicWrites_, core, begin, end);
  if (other != nullptr) {
    const uintptr_t first = std::max(begin, other->first);
    throw Finding{
        Finding::Kind::CoresOverlap,
        where,
        {"core {} writes {} B that core {} writes at {}, from byte {} of a tensor; give each core "
         "bytes of its own, or put SyncAll between them. SetValue writes a whole line of {} B",
         core, std::min(end, other->second.end) - first, other->second.core,
         placeText(other->second.where), locate(address).second + (first - begin), kLineBytes}};
  }
  cover(isAtomic ? atomicWrites_ : plainWrites_, begin, {end, core, where});
}

const GlobalMemory::Write* GlobalMemory::findWriteByOther(int64_t core, const void* address,
                                                          int64_t bytes) const {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  for (const Writes* writes : {&plainWrites_, &atomicWrites_}) {
    if (const auto* other = findOther(*writes, core, begin, begin + bytes)) return &other->second;
  }
  return nullptr;
}

void GlobalMemory::forgetWrites() {
  plainWrites_.clear();
  atomicWrites_.clear();
}

}  // namespace tilescope::emu
