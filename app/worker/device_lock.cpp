#include "worker/device_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <thread>

namespace tilescope {

Result<std::unique_ptr<DeviceLock>> DeviceLock::take(const std::string& name,
                                                     std::chrono::milliseconds longestWait) {
  // Not $TMPDIR, since all users must agree on the place.
  const std::string path = "/tmp/tilescope-" + name + ".lock";
  constexpr int kFlags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
  // Linux refuses O_CREAT on another user's file in /tmp.
  int file = open(path.c_str(), kFlags | O_CREAT | O_EXCL, 0444);
  if (file >= 0) fchmod(file, 0444);
  if (file < 0) file = open(path.c_str(), kFlags);
  if (file < 0) return fail(Errc::DeviceFailed, "cannot open {}: {}", path, std::strerror(errno));
  std::unique_ptr<DeviceLock> lock(new DeviceLock(file));
  const auto deadline = std::chrono::steady_clock::now() + longestWait;
  while (flock(file, LOCK_EX | LOCK_NB) != 0) {
    if (std::chrono::steady_clock::now() > deadline) {
      return fail(Errc::DeviceBusy, "another Tilescope is running on this device; it holds {}",
                  path);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return lock;
}

DeviceLock::~DeviceLock() { close(file_); }

}  // namespace tilescope
