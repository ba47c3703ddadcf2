#include "ascend_emu/buffers.h"

#include <algorithm>
#include <utility>

#include "base/arithmetic.h"

namespace tilescope::emu {
namespace {

constexpr size_t kMostBuffers = 64;
// A chip keeps a few blocks above the stack buffer for itself.
constexpr int64_t kReservedTopBytes = 256;

[[noreturn]] void misuse(Where where, const Message& detail) {
  throw Finding{Finding::Kind::QueueMisuse, where, detail};
}

Local regionOf(int64_t address, int64_t bytes, Space space = Space::Ub) {
  return {.space = space, .address = address, .limit = address + bytes, .bits = 8 * bytes};
}

}  // namespace

Buffers::Buffers(int64_t ubBytes, Events& events, Warnings& warnings)
    : events_(events), warnings_(warnings), pools_{{Space::Ub, 0, ubBytes, 0}} {
  for (const Space space : kCubeSpaces) pools_.push_back({space, 0, bytesIn(space), 0});
}

Local Buffers::stackBuffer() const {
  const Pool& main = pools_.front();
  return regionOf(main.next, std::max<int64_t>(main.end - kReservedTopBytes - main.next, 0));
}

Local Buffers::bufferAt(int64_t address) const {
  const auto found = std::find_if(buffers_.rbegin(), buffers_.rend(), [&](const Buffer& buffer) {
    return buffer.space == Space::Ub && address >= buffer.address &&
           address < buffer.address + buffer.bytes;
  });
  return found != buffers_.rend() ? regionOf(found->address, found->bytes) : Local();
}

Buffers::Pool& Buffers::poolAt(int pool, Where where) {
  if (pool < 0 || pool >= std::ssize(pools_)) misuse(where, "InitBufPool was not called for this");
  return pools_[pool];
}

Buffers::Queue& Buffers::queueAt(int queue, Where where) {
  if (queue < 0 || queue >= std::ssize(queues_))
    misuse(where, "InitBuffer was not called for this");
  return queues_[queue];
}

int64_t Buffers::take(int pool, int64_t copies, int64_t bytes, Where where) {
  Pool& from = poolAt(pool, where);
  if (from.next + copies * bytes > from.end && from.space != Space::Ub) {
    throw Finding{
        Finding::Kind::BufferOverflow,
        where,
        {"{} B are taken and {} * {} B more are asked for, but there are {} B of {}",
         from.next - from.begin, copies, bytes, from.end - from.begin, nameOf(from.space)}};
  }
  if (from.next + copies * bytes > from.end) {
    throw Finding{Finding::Kind::UbOverflow,
                  where,
                  {"{} B are taken and {} * {} B more are asked for, but the {} has {} B",
                   from.next - from.begin, copies, bytes,
                   pool == Machine::kMainPool ? "chip" : "pool", from.end - from.begin}};
  }
  return std::exchange(from.next, from.next + copies * bytes);
}

int Buffers::makePool(int parent, int64_t bytes, int sharedWith, Where where) {
  const Space space = poolAt(parent, where).space;
  bytes = alignUp(bytes, alignmentOf(space));
  if (sharedWith >= 0 && bytes > poolAt(sharedWith, where).end - pools_[sharedWith].begin)
    throw Finding{Finding::Kind::UbOverflow, where, "a pool is larger than the one that it shares"};
  const int64_t begin = sharedWith >= 0 ? pools_[sharedWith].begin : take(parent, 1, bytes, where);
  pools_.push_back({space, begin, begin + bytes, begin});
  return static_cast<int>(pools_.size()) - 1;
}

void Buffers::resetPool(int pool) noexcept {
  if (pool < 0 || pool >= std::ssize(pools_)) return;
  for (const int buffer : std::exchange(pools_[pool].buffers, {})) awaitFreed(buffers_[buffer]);
  pools_[pool].next = pools_[pool].begin;
  if (pool != Machine::kMainPool) return;
  for (const Space space : kCubeSpaces) resetPool(Machine::mainPoolOf(space));
}

int Buffers::addBuffers(int pool, int count, int64_t bytes, Where where) {
  const Space space = poolAt(pool, where).space;
  bytes = alignUp(bytes, alignmentOf(space));
  const int64_t address = take(pool, count, bytes, where);
  if (pools_[pool].buffers.size() + count > kMostBuffers)
    misuse(where, {"a TPipe has room for {} buffers", kMostBuffers});
  const auto first = static_cast<int>(buffers_.size());
  for (int i = 0; i < count; ++i) {
    pools_[pool].buffers.push_back(first + i);
    buffers_.push_back({space, address + i * bytes, bytes});
  }
  return first;
}

Local Buffers::makeBuffer(int pool, int64_t bytes, Where where) {
  const Buffer& buffer = buffers_[addBuffers(pool, 1, bytes, where)];
  return regionOf(buffer.address, buffer.bytes, buffer.space);
}

int Buffers::makeQueue(int pool, Handover handover, int depth, int buffers, int64_t bytes,
                       Where where) {
  if (buffers < 1) throw Finding{Finding::Kind::BadArgument, where, "a queue needs a buffer"};
  const auto index = static_cast<int>(queues_.size());
  const int first = addBuffers(pool, buffers, bytes, where);
  for (int i = 0; i < buffers; ++i) buffers_[first + i].queue = index;
  // Depth 0 is for tensors that stay in place, and has no limit of its own.
  queues_.push_back({handover, static_cast<size_t>(depth > 0 ? depth : buffers), first, buffers});
  return index;
}

Local Buffers::placeOf(int buffer) const {
  Local place = regionOf(buffers_[buffer].address, buffers_[buffer].bytes, buffers_[buffer].space);
  place.buffer = buffer;
  place.lease = buffers_[buffer].lease;
  return place;
}

void Buffers::awaitFreed(Buffer& buffer) noexcept {
  if (buffer.freed) events_.waitForQueue(*buffer.freed);
  buffer.freed.reset();
}

Local Buffers::allocate(int queue, Where where) {
  Queue& from = queueAt(queue, where);
  for (int tried = 0; tried < from.buffers; ++tried) {
    const int index = from.firstBuffer + std::exchange(from.next, (from.next + 1) % from.buffers);
    Buffer& buffer = buffers_[index];
    if (!buffer.isFree) continue;
    awaitFreed(buffer);
    buffer.isFree = false;
    buffer.allocatedAt = where;
    ++buffer.lease;
    return placeOf(index);
  }
  misuse(where, {"every buffer of the queue is in use, one since {}; FreeTensor one first",
                 placeText(buffers_[from.firstBuffer + from.next].allocatedAt)});
}

Buffers::Buffer& Buffers::bufferOf(int queue, const Local& tensor, Where where) {
  if (tensor.buffer < 0 || tensor.buffer >= std::ssize(buffers_))
    misuse(where, "this tensor is from no queue; take it from AllocTensor or DeQue");
  Buffer& buffer = buffers_[tensor.buffer];
  if (buffer.queue != queue)
    misuse(where, {"this tensor is another queue's, from {}", placeText(buffer.allocatedAt)});
  if (buffer.isFree) misuse(where, {"this tensor was freed at {}", placeText(buffer.freedAt)});
  return buffer;
}

void Buffers::enqueue(int queue, const Local& tensor, Handover handover, Where where) {
  Queue& into = queueAt(queue, where);
  bufferOf(queue, tensor, where);
  if (into.waiting.size() == into.depth)
    misuse(where, {"the queue of depth {} is full; DeQue first, or make it deeper", into.depth});
  into.waiting.emplace_back(tensor.buffer,
                            events_.setForQueue(handover.producer, handover.consumer, where));
}

Local Buffers::dequeue(int queue, Handover handover, Where where) {
  Queue& from = queueAt(queue, where);
  if (from.waiting.empty()) misuse(where, "the queue is empty; EnQue first");
  const auto [buffer, flag] = from.waiting.front();
  if (flag.from != handover.producer || flag.to != handover.consumer) {
    throw Finding{Finding::Kind::UnmatchedFlag,
                  where,
                  {"DeQue waits for {}, but EnQue has set {}; give both the same positions",
                   eventName(handover.producer, handover.consumer), eventName(flag.from, flag.to)}};
  }
  from.waiting.pop_front();
  events_.waitForQueue(flag);
  return placeOf(buffer);
}

void Buffers::release(int queue, const Local& tensor, Where where) {
  const Handover handover = queueAt(queue, where).handover;
  Buffer& buffer = bufferOf(queue, tensor, where);
  buffer.isFree = true;
  buffer.freedAt = where;
  buffer.freed = events_.setForQueue(handover.consumer, handover.producer, where);
}

void Buffers::awaitFreed(int queue, Where where) {
  const Queue& of = queueAt(queue, where);
  for (int i = 0; i < of.buffers; ++i) awaitFreed(buffers_[of.firstBuffer + i]);
}

QueueState Buffers::stateOf(int queue, Where where) {
  const Queue& of = queueAt(queue, where);
  QueueState state{static_cast<int32_t>(of.waiting.size()), 0};
  for (int i = 0; i < of.buffers; ++i) state.idleBuffers += buffers_[of.firstBuffer + i].isFree;
  return state;
}

bool Buffers::isHeld(const Local& tensor) const {
  return tensor.buffer >= std::ssize(buffers_) ||
         (!buffers_[tensor.buffer].isFree && buffers_[tensor.buffer].lease == tensor.lease);
}

void Buffers::warnOfFreed(const Local& tensor, Where where) {
  if (warnings_.has(where)) return;
  warnings_.add(where, {"this tensor was freed at {}, so its queue no longer orders its use",
                        placeText(buffers_[tensor.buffer].freedAt)});
}

void Buffers::warnOfUnfreed() {
  for (const Buffer& buffer : buffers_) {
    if (!buffer.isFree) warnings_.add(buffer.allocatedAt, "this tensor is never freed");
  }
  for (const Queue& queue : queues_) {
    if (queue.waiting.empty()) continue;
    warnings_.add(buffers_[queue.waiting.front().first].allocatedAt,
                  "this tensor is left in its queue, since no DeQue follows its EnQue");
  }
}

}  // namespace tilescope::emu
