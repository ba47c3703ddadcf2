#pragma once

#include "api/services.h"

namespace tilescope::api {

struct NewKernelRequest {
  /// The folder to make, after which the kernel is named.
  std::filesystem::path folder;
  /// An Ascend C source or an operator project to draft a manifest for. Empty for the example.
  std::filesystem::path from;
  /// Of a source with several; empty for the first.
  std::string entry;
};

struct NewKernelResult {
  /// What is known of a drafted kernel, none of which has run.
  struct Review {
    /// Empty if it compiles for the emulator; else the first error.
    std::string problem;
    /// The names of Ascend C that the emulator lacks.
    std::vector<std::string> missing;
    /// The lines of the manifest that the user must still fill in, by their numbers.
    std::map<int64_t, std::string> gaps;
  };

  std::filesystem::path manifest;
  std::optional<Review> review;
};

/// Writes a working kernel and its manifest to start from, or drafts a manifest for the user's.
Result<NewKernelResult> newKernel(Services& services, const NewKernelRequest& request,
                                  const Monitor& monitor = {});
std::string jsonOf(const NewKernelResult& result);

}  // namespace tilescope::api
