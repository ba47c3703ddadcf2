// Vector copies, compiled once per instruction set.

#if defined(TILESCOPE_COPY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TILESCOPE_COPY_INL_H
#undef TILESCOPE_COPY_INL_H
#else
#define TILESCOPE_COPY_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace tilescope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr size_t kLineBytes = 64;

/// For `kWidth` ≤ `bytes` ≤ 2 · `kWidth`: two moves that may overlap.
template <size_t kWidth>
HWY_INLINE void copyBothEnds(uint8_t* to, const uint8_t* from, size_t bytes) {
  std::memcpy(to, from, kWidth);
  std::memcpy(to + bytes - kWidth, from + bytes - kWidth, kWidth);
}

/// Inline, because most copies here are too short to repay a call to memcpy.
HWY_INLINE void copyBytes(uint8_t* HWY_RESTRICT to, const uint8_t* HWY_RESTRICT from,
                          size_t bytes) {
  const hn::CappedTag<uint8_t, kLineBytes> d;
  const size_t lanes = hn::Lanes(d);
  if (bytes >= kLineBytes) {
    for (size_t at = 0; at + lanes < bytes; at += lanes) {
      hn::StoreU(hn::LoadU(d, from + at), d, to + at);
    }
    hn::StoreU(hn::LoadU(d, from + bytes - lanes), d, to + bytes - lanes);
  } else if (bytes >= 32) {
    copyBothEnds<32>(to, from, bytes);
  } else if (bytes >= 16) {
    copyBothEnds<16>(to, from, bytes);
  } else if (bytes >= 8) {
    copyBothEnds<8>(to, from, bytes);
  } else if (bytes >= 4) {
    copyBothEnds<4>(to, from, bytes);
  } else if (bytes >= 2) {
    copyBothEnds<2>(to, from, bytes);
  } else if (bytes == 1) {
    *to = *from;
  }
}

template <typename T>
HWY_INLINE void fill(T* to, T value, size_t count) {
  const hn::ScalableTag<T> d;
  const size_t lanes = hn::Lanes(d);
  if (count < lanes) {
    for (size_t at = 0; at < count; ++at) to[at] = value;
    return;
  }
  const auto values = hn::Set(d, value);
  for (size_t at = 0; at + lanes < count; at += lanes) hn::StoreU(values, d, to + at);
  hn::StoreU(values, d, to + count - lanes);
}

/// How many bytes lie before the first whole cache line, and in whole lines.
struct Lines {
  size_t head, body;

  static HWY_INLINE Lines of(const void* start, size_t bytes) {
    const size_t head = std::min(bytes, -reinterpret_cast<uintptr_t>(start) % kLineBytes);
    return {head, (bytes - head) / kLineBytes * kLineBytes};
  }
};

// The next two write whole lines past the caches, which saves reading them first. A block that
// uses them ends with hwy::FlushStream.

HWY_INLINE void streamBytes(uint8_t* HWY_RESTRICT to, const uint8_t* HWY_RESTRICT from,
                            size_t bytes) {
  const hn::CappedTag<uint8_t, kLineBytes> d;
  const auto [head, body] = Lines::of(to, bytes);
  if (head > 0) copyBytes(to, from, head);
  const size_t tail = head + body;
  for (size_t at = head; at < tail; at += hn::Lanes(d)) {
    hn::Stream(hn::LoadU(d, from + at), d, to + at);
  }
  if (tail < bytes) copyBytes(to + tail, from + tail, bytes - tail);
}

template <typename T>
HWY_INLINE void streamFill(T* to, T value, size_t count) {
  const hn::CappedTag<T, kLineBytes / sizeof(T)> d;
  const Lines lines = Lines::of(to, count * sizeof(T));
  const size_t head = lines.head / sizeof(T);
  const size_t tail = head + lines.body / sizeof(T);
  fill(to, value, head);
  const auto values = hn::Set(d, value);
  for (size_t at = head; at < tail; at += hn::Lanes(d)) hn::Stream(values, d, to + at);
  fill(to + tail, value, count - tail);
}

}  // namespace tilescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
