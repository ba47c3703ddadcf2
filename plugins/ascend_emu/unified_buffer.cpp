#include "ascend_emu/unified_buffer.h"

#include <algorithm>

#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

using Kind = Finding::Kind;

constexpr int64_t kMostBuffersPerPosition = 8;

Unit producerOf(QueueKind kind) { return kind == QueueKind::Out ? kVector : kIn; }
Unit consumerOf(QueueKind kind) { return kind == QueueKind::In ? kVector : kOut; }

}  // namespace

int UnifiedBuffer::makeQueue(QueueKind kind, int depth, int buffers, int64_t bytes, Where where) {
  if (buffers < 1 || bytes < 1)
    throw Finding{Kind::BadArgument, where, {"{} buffers of {} B are none", buffers, bytes}};
  bytes = alignUp(bytes, kBlockBytes);
  if (used_ + buffers * bytes > std::ssize(memory_)) {
    throw Finding{Kind::UbOverflow,
                  where,
                  {"{} B are taken and {} * {} B more are asked for, but the chip has {} B", used_,
                   buffers, bytes, memory_.size()}};
  }
  const auto index = static_cast<int>(queues_.size());
  queues_.push_back({kind, static_cast<size_t>(std::max(depth, 1))});
  for (int i = 0; i < buffers; ++i, used_ += bytes) {
    queues_.back().free.push_back(static_cast<int>(buffers_.size()));
    buffers_.push_back({index, used_, bytes, kind == QueueKind::Calc ? State::Held : State::Free});
    std::fill_n(&memory_[used_], bytes, kPoison);
  }
  for (const QueueKind position : {QueueKind::In, QueueKind::Out}) {
    const auto isThere = [&](const Buffer& buffer) {
      return queues_[buffer.queue].kind == position ||
             queues_[buffer.queue].kind == QueueKind::Bound;
    };
    if (std::ranges::count_if(buffers_, isThere) > kMostBuffersPerPosition) {
      throw Finding{Kind::QueueMisuse,
                    where,
                    {"a position has events for {} queue buffers", kMostBuffersPerPosition}};
    }
  }
  return index;
}

UnifiedBuffer::Queue& UnifiedBuffer::queueAt(int queue, Where where) {
  if (queue < 0 || queue >= std::ssize(queues_))
    throw Finding{Kind::QueueMisuse, where, "InitBuffer was not called for this"};
  return queues_[queue];
}

Local UnifiedBuffer::allocate(int queue, Where where) {
  Queue& from = queueAt(queue, where);
  if (from.free.empty())
    throw Finding{Kind::QueueMisuse, where,
                  "every buffer of the queue is in use; FreeTensor one first"};
  const int index = from.free.front();
  if (from.kind == QueueKind::Calc) return {index};
  from.free.pop_front();
  Buffer& buffer = buffers_[index];
  hazards_.await(producerOf(from.kind), buffer.handedOver);
  buffer.state = State::Held;
  buffer.allocatedAt = where;
  if (buffer.lease > 0) std::fill_n(&memory_[buffer.start], buffer.bytes, kPoison);
  return {index, ++buffer.lease};
}

const UnifiedBuffer::Buffer& UnifiedBuffer::held(Local place, Where where) const {
  if (place.buffer < 0 || place.buffer >= std::ssize(buffers_))
    throw Finding{Kind::QueueMisuse, where, "this tensor has no buffer"};
  const Buffer& buffer = buffers_[place.buffer];
  if (buffer.state == State::Free || buffer.lease != place.lease)
    throw Finding{Kind::QueueMisuse, where, "this tensor was freed"};
  if (buffer.state == State::Queued)
    throw Finding{Kind::QueueMisuse, where, "this tensor is still in its queue; DeQue it first"};
  return buffer;
}

UnifiedBuffer::Buffer& UnifiedBuffer::heldFrom(int queue, Local place, Where where) {
  if (held(place, where).queue != queue)
    throw Finding{Kind::QueueMisuse, where, "this tensor is another queue's"};
  return buffers_[place.buffer];
}

void UnifiedBuffer::enqueue(int queue, Local tensor, Where where) {
  Queue& into = queueAt(queue, where);
  Buffer& buffer = heldFrom(queue, tensor, where);
  if (into.waiting.size() == into.depth)
    throw Finding{Kind::QueueMisuse, where, {"the queue of depth {} is full", into.depth}};
  buffer.state = State::Queued;
  buffer.handedOver = hazards_.signal(producerOf(into.kind));
  into.waiting.push_back(tensor.buffer);
}

Local UnifiedBuffer::dequeue(int queue, Where where) {
  Queue& from = queueAt(queue, where);
  if (from.waiting.empty())
    throw Finding{Kind::QueueMisuse, where, "the queue is empty; EnQue first"};
  const int index = from.waiting.front();
  from.waiting.pop_front();
  buffers_[index].state = State::Held;
  hazards_.await(consumerOf(from.kind), buffers_[index].handedOver);
  return {index, buffers_[index].lease};
}

void UnifiedBuffer::release(int queue, Local tensor, Where where) {
  Queue& into = queueAt(queue, where);
  Buffer& buffer = heldFrom(queue, tensor, where);
  buffer.state = State::Free;
  buffer.handedOver = hazards_.signal(consumerOf(into.kind));
  into.free.push_back(tensor.buffer);
}

void UnifiedBuffer::checkAllReleased() const {
  for (const Buffer& buffer : buffers_) {
    if (buffer.state == State::Free || queues_[buffer.queue].kind == QueueKind::Calc) continue;
    throw Finding{Kind::QueueMisuse, buffer.allocatedAt, "this tensor is never freed"};
  }
}

QueueKind UnifiedBuffer::kindOf(Local place, Where where) const {
  return queues_[held(place, where).queue].kind;
}

void UnifiedBuffer::checkAligned(Local place, Where where) const {
  if (place.offset % kBlockBytes == 0) return;
  throw Finding{Kind::Misalignment,
                where,
                {"an operand starts {} B into its buffer, not at a multiple of 32", place.offset}};
}

std::byte* UnifiedBuffer::touch(Local place, int64_t bytes, bool writes, Where where) {
  const Buffer& buffer = held(place, where);
  if (place.offset + bytes > buffer.bytes) {
    throw Finding{Kind::OutOfBounds,
                  where,
                  {"{} B at {} reach past a UB buffer of {} B", bytes, place.offset, buffer.bytes}};
  }
  if (bytes > 0) hazards_.access(buffer.start + place.offset, bytes, writes);
  return memory_.data() + buffer.start + place.offset;
}

bool UnifiedBuffer::contains(const void* address) const {
  return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(memory_.data()) <
         memory_.size();
}

void UnifiedBuffer::touchAround(const void* address, int64_t bytes, Where where) {
  const int64_t offset = static_cast<const std::byte*>(address) - memory_.data();
  for (int i = 0; i < std::ssize(buffers_); ++i) {
    const Buffer& buffer = buffers_[i];
    if (offset < buffer.start || offset >= buffer.start + buffer.bytes) continue;
    touch({i, buffer.lease, bytes > 0 ? offset - buffer.start : 0},
          bytes > 0 ? bytes : buffer.bytes, true, where);
    return;
  }
  throw Finding{Kind::OutOfBounds, where, {"{} B into UB is past every buffer", offset}};
}

}  // namespace tilescope::emu
