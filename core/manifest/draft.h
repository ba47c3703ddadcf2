#pragma once

#include <filesystem>
#include <vector>

#include "base/result.h"

namespace tilescope {

struct Draft {
  /// A line of the manifest that the user must still fill in, or confirm.
  struct Gap {
    int64_t line;
    std::string text;
  };

  std::filesystem::path manifest;
  std::vector<Gap> gaps;
};

/// Writes a manifest for an Ascend C source or an operator project into the new folder `folder`.
/// The source stays where it is. An empty `entry` stands for the first.
Result<Draft> draftManifest(const std::filesystem::path& folder, const std::filesystem::path& from,
                            const std::string& entry);

}  // namespace tilescope
