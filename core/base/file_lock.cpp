#include "base/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "base/files.h"

namespace tilescope {

Result<std::unique_ptr<FileLock>> FileLock::take(const std::filesystem::path& path) {
  TS_TRY(checkWritable(path));
  while (true) {
    std::error_code absent;
    const bool isNew = !std::filesystem::exists(path, absent);
    // Open for writing, or NFS refuses the lock.
    const int file = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
      return fail(Errc::UnwritableFile, "{}: cannot write: {}", path.string(),
                  std::strerror(errno));
    }
    // A file system without locks fails at once, and the write goes ahead unguarded.
    while (flock(file, LOCK_EX) != 0 && errno == EINTR) continue;
    std::unique_ptr<FileLock> lock(new FileLock(path, file, isNew));
    // The writer before us replaces the file, and with it the thing that was locked.
    if (lock->isCurrent()) return lock;
  }
}

bool FileLock::isCurrent() const {
  struct stat locked {};
  struct stat named {};
  return fstat(file_, &locked) == 0 && stat(path_.c_str(), &named) == 0 &&
         locked.st_dev == named.st_dev && locked.st_ino == named.st_ino;
}

FileLock::~FileLock() {
  std::error_code absent;
  if (isPlaceholder_ && isCurrent() && std::filesystem::is_empty(path_, absent)) {
    std::filesystem::remove(std::filesystem::canonical(path_, absent), absent);
  }
  close(file_);
}

}  // namespace tilescope
