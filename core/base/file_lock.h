#pragma once

#include <filesystem>
#include <memory>

#include "base/result.h"

namespace tilescope {

/// Makes processes take turns at reading, changing and replacing one file.
class FileLock {
 public:
  /// Waits for its turn. If there is no such file, an empty one holds the place meanwhile.
  static Result<std::unique_ptr<FileLock>> take(const std::filesystem::path& path);

  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  FileLock(std::filesystem::path path, int file, bool isPlaceholder)
      : path_(std::move(path)), file_(file), isPlaceholder_(isPlaceholder) {}

  /// False once the path has been given to another file.
  bool isCurrent() const;

  std::filesystem::path path_;
  int file_;
  bool isPlaceholder_;
};

}  // namespace tilescope
