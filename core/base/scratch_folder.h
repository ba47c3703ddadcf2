#pragma once

#include <filesystem>

#include "base/guardian.h"

namespace tilescope {

/// A new folder that is removed with all that it holds, even if the process is killed.
class ScratchFolder {
 public:
  /// By default it is among the system's temporary files.
  static Result<std::unique_ptr<ScratchFolder>> make(const std::filesystem::path& parent = {});

  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  explicit ScratchFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
  std::unique_ptr<Guardian> guardian_;
};

}  // namespace tilescope
