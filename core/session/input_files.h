#pragma once

#include <set>

#include "session/session.h"

namespace tilescope {

/// The files that a piece of work reads. None of its outputs may replace one of them.
class InputFiles {
 public:
  /// Starts with the database, and the files of the user's kernels.
  InputFiles(const std::filesystem::path& database, const OperatorSet& operators);

  /// Adds a file or folder that the user named, and all that it leads to: the dumps or profiles of
  /// a folder, the graph and the tensors of a session, the sources of a manifest.
  void add(const std::filesystem::path& path);
  /// Adds the files that a session names, but not the file that it was loaded from.
  void addNamedBy(const Session& session);

  /// Fails if `output` is one of the files, by any spelling or link, or cannot be written.
  Status checkOutput(const std::filesystem::path& output) const;

 private:
  void addFolder(const std::filesystem::path& folder);

  std::set<std::filesystem::path> files_;
};

}  // namespace tilescope
