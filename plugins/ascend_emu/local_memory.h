#pragma once

#include <optional>

#include "ascend_emu/hazards.h"
#include "ascend_emu/spaces.h"

namespace tilescope::emu {

/// One memory of a core, such as UB: a flat array, whose accesses are checked and told to the
/// Hazards.
class LocalMemory {
 public:
  LocalMemory(Space space, int64_t bytes, Hazards& hazards, Warnings& warnings)
      : space_(space),
        start_(startOf(space)),
        memory_(bytes, kPoison),
        hazards_(hazards),
        warnings_(warnings) {}

  int64_t size() const { return std::ssize(memory_); }
  /// By all calls so far.
  int64_t bytesRead() const { return bytesRead_; }
  std::byte* start() { return memory_.data(); }
  bool contains(const void* address) const;

  /// Both are by the present call, `offset` bytes from `place`.
  const std::byte* read(const Local& place, int64_t offset, int64_t bytes, Where where);
  std::byte* write(const Local& place, int64_t offset, int64_t bytes, Where where);
  void poison(const Local& place, int64_t bytes, Where where);

  /// Reading these bytes is a finding until they are written. `why` follows "reads".
  void markUnwritten(int64_t address, int64_t bytes, Message why);

 private:
  struct Unwritten {
    int64_t begin, end;
    Message why;
  };

  void checkWithin(const Local& place, int64_t address, int64_t bytes, Where where) const;
  bool isUnwritten(int64_t address, int64_t bytes) const;

  Space space_;
  /// Among the addresses that the Hazards know.
  int64_t start_;
  std::vector<std::byte> memory_;
  Hazards& hazards_;
  Warnings& warnings_;
  int64_t bytesRead_ = 0;
  std::optional<Unwritten> unwritten_;
};

/// Throws unless the place is a multiple of `bytes`.
void checkAligned(const Local& place, Where where, int64_t bytes = kBlockBytes);

}  // namespace tilescope::emu
