#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/message.h"

namespace tilescope {

/// What a user can ask of a rewrite, besides a binding. Nodes go by the original's names.
struct FixOptions {
  /// Inputs that become constants. A value is one number, or a list with one for each element.
  std::map<std::string, std::string> values;
  /// A piece ends at each of these nodes.
  std::vector<std::string> splitAt;
  /// The sizes to pad the outputs of these nodes to.
  std::map<std::string, int64_t> caps;

  bool operator==(const FixOptions&) const = default;
};

/// What one Rewrite did, over all the times that it was applied.
struct AppliedRewrite {
  /// A word for programs, such as "mask_to_where".
  std::string kind;
  Message description;
  /// Whether every output stays the same for every input that the binding allows.
  bool isExact = true;
  int64_t count = 0;
  /// The nodes whose causes it removed. Clean-ups list none.
  std::vector<std::string> nodes;
};

}  // namespace tilescope
