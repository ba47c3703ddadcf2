#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/data_type.h"

namespace tilescope {

/// An argument of a function in the vendor's operator library. An operator describes the call with
/// these and a plug-in makes it, so that neither needs to know the other.
struct LibraryArgument {
  enum class Kind : int64_t {
    Integer,     ///< `values[0]`; also a boolean, or 0 for a null pointer.
    Type,        ///< `type`.
    Integers,    ///< `values`.
    Tensor,      ///< The Plan's tensor `tensor`, of `type` and the shape `values`.
    TensorList,  ///< The next `values[0]` arguments, as one.
    Scalar,      ///< `values[0]`, as an object of the library.
  };

  Kind kind;
  std::vector<int64_t> values;
  DataType type = DataType::Undefined;
  int64_t tensor = 0;
  /// Whether a tensor is stored with its last two axes swapped.
  bool isTransposed = false;
};

/// The arguments travel as the launch's tiling bytes.
std::vector<uint8_t> encodeArguments(const std::vector<LibraryArgument>& arguments);
std::vector<LibraryArgument> decodeArguments(std::span<const uint8_t> bytes);

}  // namespace tilescope
