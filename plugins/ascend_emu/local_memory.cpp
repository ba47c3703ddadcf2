#include "ascend_emu/local_memory.h"

#include <algorithm>

namespace tilescope::emu {

bool LocalMemory::contains(const void* address) const {
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(memory_.data()) <
         memory_.size();
}

void LocalMemory::checkWithin(const Local& place, int64_t address, int64_t bytes,
                              Where where) const {
  if (place.space == Space::None) {
    throw Finding{Finding::Kind::QueueMisuse, where,
                  "this tensor has no buffer; take it from AllocTensor, DeQue or Get, after "
                  "InitBuffer"};
  }
  if (place.space != space_) {
    throw Finding{
        Finding::Kind::BadArgument,
        where,
        {"this tensor lies in {}, but the call works in {}", nameOf(place.space), nameOf(space_)}};
  }
  if (address >= 0 && bytes >= 0 && bytes <= size() - address) return;
  throw Finding{
      space_ == Space::Ub ? Finding::Kind::OutOfBounds : Finding::Kind::BufferOverflow,
      where,
      {"{} B at address {} lie outside the {} B of {}", bytes, address, size(), nameOf(space_)}};
}

bool LocalMemory::isUnwritten(int64_t address, int64_t bytes) const {
  return unwritten_ && address < unwritten_->end && address + bytes > unwritten_->begin;
}

const std::byte* LocalMemory::read(const Local& place, int64_t offset, int64_t bytes, Where where) {
  const int64_t address = place.address + offset;
  checkWithin(place, address, bytes, where);
  bytesRead_ += bytes;
  if (isUnwritten(address, bytes))
    throw Finding{Finding::Kind::BadArgument, where, {"this reads {}", unwritten_->why}};
  // What lies past the buffer is taken to be unused, and so cannot be raced for.
  const bool isBounded = space_ == Space::Ub || !place.isPlacedByHand;
  const int64_t inside = !isBounded ? bytes : std::clamp<int64_t>(place.limit - address, 0, bytes);
  if (inside < bytes && !place.isPlacedByHand && !warnings_.has(where)) {
    warnings_.add(where, {"this reads {} B past the end of its {} buffer",
                          address + bytes - place.limit, nameOf(space_)});
  }
  if (inside > 0) hazards_.note(start_ + address, inside, false);
  return memory_.data() + address;
}

std::byte* LocalMemory::write(const Local& place, int64_t offset, int64_t bytes, Where where) {
  const int64_t address = place.address + offset;
  checkWithin(place, address, bytes, where);
  if (address + bytes > place.limit && !place.isPlacedByHand) {
    throw Finding{Finding::Kind::OutOfBounds,
                  where,
                  {"{} B at address {} reach {} B past the end of their {} buffer; write less, or "
                   "ask InitBuffer for more",
                   bytes, address, address + bytes - place.limit, nameOf(space_)}};
  }
  if (isUnwritten(address, bytes)) unwritten_.reset();
  if (bytes > 0) hazards_.note(start_ + address, bytes, true);
  return memory_.data() + address;
}

void LocalMemory::poison(const Local& place, int64_t bytes, Where where) {
  std::fill_n(write(place, 0, bytes, where), bytes, kPoison);
}

void LocalMemory::markUnwritten(int64_t address, int64_t bytes, Message why) {
  unwritten_ = {address, address + bytes, std::move(why)};
}

void checkAligned(const Local& place, Where where, int64_t bytes) {
  if (place.address % bytes == 0) return;
  throw Finding{Finding::Kind::Misalignment,
                where,
                {"an operand starts {} B past a multiple of {}, at {} address {}",
                 place.address % bytes, bytes, nameOf(place.space), place.address}};
}

}  // namespace tilescope::emu
