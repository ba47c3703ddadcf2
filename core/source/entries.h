#pragma once

#include "source/declarations.h"

namespace tilescope {

/// A function that is `__global__`.
struct KernelEntry {
  struct Parameter {
    std::string name;
    /// The last word of its type, or of what it points at; empty for GM_ADDR.
    std::string type;
    bool isPointer = false;
  };

  std::string name;
  /// A type's `type` is "typename".
  std::vector<Parameter> templateParameters;
  std::vector<Parameter> parameters;
};

/// In the order of the source, with those that macros make.
std::vector<KernelEntry> findEntries(const Declarations& source);

/// Makes each entry a plain device function, which a wrapper may call. Lines keep their places.
std::string withCallableEntries(std::string_view source);

}  // namespace tilescope
