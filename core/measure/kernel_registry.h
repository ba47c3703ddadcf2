#pragma once

#include <deque>
#include <filesystem>
#include <mutex>

#include "op/operator.h"

namespace tilescope {

/// The built-in operators, and the kernels that the user has added. It may be used from several
/// threads.
class KernelRegistry {
 public:
  explicit KernelRegistry(OperatorSet builtin) : versions_{std::move(builtin)} {}

  /// The reference stays valid, and unchanged, when a kernel is added.
  const OperatorSet& operators() const;

  /// Adds a user's kernel, or reads it again. Its code may run from then on, so this is for a file
  /// that the user has named or agreed to.
  Result<Operator> add(const std::filesystem::path& manifest);

  /// Returns the manifests that have not been added.
  std::vector<std::filesystem::path> untrusted(std::vector<std::filesystem::path> manifests) const;

 private:
  mutable std::mutex mutex_;
  /// The last is the present one.
  std::deque<OperatorSet> versions_;
};

}  // namespace tilescope
