#pragma once

#include "graph/attributes.h"

namespace tilescope {

/// The number of elements that `constant` may keep, by its shape and type; nothing if it is too
/// large, or of a type that cannot decide a shape.
std::optional<size_t> keptElementCount(const Constant& constant);

/// Fills in the elements from little-endian bytes, if they are all there and may be kept.
void decodeElements(std::string_view bytes, Constant& constant);

/// A repeated protobuf field as a vector.
template <typename T, typename Repeated>
std::vector<T> listOf(const Repeated& items) {
  return {items.begin(), items.end()};
}

}  // namespace tilescope
