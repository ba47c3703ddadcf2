#include "ascend_emu/core.h"

#include <cstring>

#include "ascend_emu/vector_unit.h"
#include "base/arithmetic.h"
#include "base/half.h"
#include "soc/soc.h"

namespace tilescope::emu {
namespace {

using Kind = Finding::Kind;

constexpr int64_t kMostRows = 4095;
constexpr int64_t kMostRowBytes = 2'097'151;
constexpr int64_t kMostUbGap = 65535;
constexpr int64_t kMostThreads = 2048;
constexpr int64_t kMostSimtUbBytes = 216 << 10;
constexpr uintptr_t kCacheLineBytes = 64;

}  // namespace

void Core::finish() const {
  hazards_.checkFlagsCleared();
  ub_.checkAllReleased();
  if (atomic_)
    throw Finding{Kind::BadArgument, atomic_->second,
                  "no SetAtomicNone follows, so the next kernel would add too"};
}

void* Core::access(Local place, int64_t bytes, bool writes, Where where) {
  ++counts_.scalar_accesses;
  hazards_.issue(kScalar, where);
  return ub_.touch(place, bytes, writes, where);
}

void Core::accessGlobal(const void* address, int64_t bytes, bool writes, Where where) {
  ++counts_.scalar_accesses;
  memory_.check(address, bytes, where);
  if (!writes) return;
  // The core's cache writes back the whole line.
  const auto* line = static_cast<const std::byte*>(address) -
                     reinterpret_cast<uintptr_t>(address) % kCacheLineBytes;
  memory_.noteWrite(block_, line, kCacheLineBytes, false, where);
}

void Core::checkCopy(Local place, QueueKind position, Element element, Rows rows, int64_t ubGap,
                     Where where) const {
  if (rows.count < 1 || rows.count > kMostRows || rows.bytes < 1 || rows.bytes > kMostRowBytes ||
      ubGap > kMostUbGap) {
    throw Finding{Kind::BadArgument,
                  where,
                  {"a copy has {} rows of {} B, {} blocks apart in UB; the limits are 1 to {}, 1 "
                   "to {} and {}",
                   rows.count, rows.bytes, ubGap, kMostRows, kMostRowBytes, kMostUbGap}};
  }
  if (rows.bytes % element.bytes != 0) {
    throw Finding{Kind::Misalignment,
                  where,
                  {"a row of {} B is not whole elements of {} B", rows.bytes, element.bytes}};
  }
  if (const QueueKind kind = ub_.kindOf(place, where);
      kind != position && kind != QueueKind::Bound) {
    throw Finding{Kind::QueueMisuse, where, "copy in to a VECIN queue, and out from a VECOUT one"};
  }
  ub_.checkAligned(place, where);
}

void Core::copyIn(Local to, const void* from, Element element, Rows rows, Padding padding,
                  Where where) {
  checkCopy(to, QueueKind::In, element, rows, rows.targetGap, where);
  const int64_t left = padding.left * element.bytes;
  const int64_t right = padding.right * element.bytes;
  if (std::max(left, right) > kBlockBytes)
    throw Finding{Kind::BadArgument, where, "padding is 32 B at most on each side"};
  memory_.check(from, rows.count * (rows.bytes + rows.sourceGap) - rows.sourceGap, where);
  hazards_.issue(kIn, where);
  const int64_t taken = alignUp(left + rows.bytes + right, kBlockBytes);
  for (int64_t row = 0; row < rows.count;
       ++row, to.offset += taken + rows.targetGap * kBlockBytes) {
    std::byte* target = ub_.touch(to, taken, true, where);
    const auto pad = [&](int64_t begin, int64_t end) {
      for (; padding.fills && begin < end; begin += element.bytes)
        std::memcpy(target + begin, padding.value, element.bytes);
    };
    std::fill_n(target, taken, kPoison);
    pad(0, left);
    std::memcpy(target + left,
                static_cast<const std::byte*>(from) + row * (rows.bytes + rows.sourceGap),
                rows.bytes);
    pad(left + rows.bytes, left + rows.bytes + right);
  }
  ++counts_.copies_in;
  counts_.bytes_in += rows.count * rows.bytes;
}

void Core::copyOut(void* to, Local from, Element element, Rows rows, Where where) {
  checkCopy(from, QueueKind::Out, element, rows, rows.sourceGap, where);
  if (atomic_) requireType("a copy under this SetAtomicAdd", element, {atomic_->first.type}, where);
  memory_.check(to, rows.count * (rows.bytes + rows.targetGap) - rows.targetGap, where);
  hazards_.issue(kOut, where);
  const int64_t pitch = alignUp(rows.bytes, kBlockBytes) + rows.sourceGap * kBlockBytes;
  for (int64_t row = 0; row < rows.count; ++row, from.offset += pitch) {
    const std::byte* source = ub_.touch(from, rows.bytes, false, where);
    std::byte* target = static_cast<std::byte*>(to) + row * (rows.bytes + rows.targetGap);
    if (atomic_) {
      addTo(target, source, element, rows.bytes / element.bytes);
    } else {
      std::memcpy(target, source, rows.bytes);
    }
    memory_.noteWrite(block_, target, rows.bytes, atomic_.has_value(), where);
  }
  ++counts_.copies_out;
  counts_.bytes_out += rows.count * rows.bytes;
}

void Core::compute(const VectorCall& call, Where where) {
  hazards_.issue(kVector, where);
  if (shape_.architecture == kArchitecture950 && storesWholeBlock(call))
    ub_.checkAligned(call.to, where);
  runVectorCall(call, ub_, where);
  ++counts_.vector_calls;
  counts_.vector_elements += call.count;
}

void Core::setAtomicAdd(Element element, Where where) {
  atomic_.reset();
  if (element.bytes == 0) return;
  requireType("SetAtomicAdd", element,
              {Type::Half, Type::BFloat, Type::Float, Type::Int16, Type::Int32}, where);
  atomic_ = {element, where};
}

void Core::runThreads(int64_t threads, const void* const* pointers, int count, void (*body)(void*),
                      void* context, Where where) {
  if (shape_.architecture != kArchitecture950)
    throw Finding{Kind::BadArgument, where, "this chip has no SIMT"};
  if (threads < 1 || threads > kMostThreads)
    throw Finding{Kind::BadArgument, where, {"{} threads are not 1 to {}", threads, kMostThreads}};
  if (shape_.declaredUbBytes > kMostSimtUbBytes || ub_.usedBytes() > shape_.declaredUbBytes) {
    throw Finding{
        Kind::UbOverflow,
        where,
        {"SIMT code needs its {} B of buffers declared at launch, up to {} B, but {} B are",
         ub_.usedBytes(), kMostSimtUbBytes, shape_.declaredUbBytes}};
  }
  hazards_.issue(kVector, where);
  for (const void* pointer : std::span(pointers, count)) {
    if (ub_.contains(pointer)) ub_.touchAround(pointer, 0, where);
  }
  threads_ = std::make_unique<SimtThreads>(threads, [=] { body(context); });
  threads_->run();
  threads_.reset();
  ++counts_.vector_calls;
}

void Core::checkAtomic(const void* address, Element element, Where where) {
  ++counts_.vector_elements;
  if (ub_.contains(address)) {
    requireType("asc_atomic_add in UB", element, {Type::Int32, Type::UInt32, Type::Float}, where);
    return ub_.touchAround(address, element.bytes, where);
  }
  requireType("asc_atomic_add", element, {Type::Int32, Type::UInt32, Type::Float, Type::Int64},
              where);
  memory_.check(address, element.bytes, where);
  memory_.noteWrite(block_, address, element.bytes, true, where);
}

float Core::widen(uint16_t bits, Type type) const {
  return type == Type::Half ? float16ToFloat(bits) : bfloat16ToFloat(bits);
}

uint16_t Core::narrow(float value, Type type) const {
  return type == Type::Half ? floatToFloat16(value) : floatToBfloat16(value);
}

}  // namespace tilescope::emu
