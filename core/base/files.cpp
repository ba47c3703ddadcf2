#include "base/files.h"

#include <unistd.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>

#include "base/unicode.h"

namespace tilescope {

namespace fs = std::filesystem;

namespace {

fs::path xdgFolder(const char* variable, const char* underHome) {
  const char* chosen = std::getenv(variable);
  const char* home = std::getenv("HOME");
  if (chosen != nullptr && chosen[0] == '/') return fs::path(chosen) / "tilescope";
  return fs::path(home != nullptr ? home : ".") / underHome / "tilescope";
}

/// The path without links, even if the last link points at a file that does not exist yet.
fs::path followLinks(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int i = 0; i < kMostLinks && fs::is_symlink(path, error); ++i) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return resolved.empty() ? path : resolved;
}

Failure cannotWrite(const fs::path& path, const Message& cause) {
  return fail(Errc::UnwritableFile, "{}: cannot write: {}", path.string(), cause);
}

/// Creates an empty `draft` with the mode and, where we may set it, the owner of `original`.
void copyAccess(const fs::path& original, const fs::path& draft) {
  struct stat status {};
  if (stat(original.c_str(), &status) != 0) return;
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return;
  if (fchown(file, status.st_uid, status.st_gid) != 0) {
    std::ignore = fchown(file, static_cast<uid_t>(-1), status.st_gid);
  }
  fchmod(file, status.st_mode & ALLPERMS);
  close(file);
}

}  // namespace

Result<std::ifstream> openFile(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    return fail(Errc::UnreadableFile, "{}: this is a folder, not a file", path.string());
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) return fail(Errc::UnreadableFile, "{}: {}", path.string(), std::strerror(errno));
  return file;
}

Result<std::string> readTextFile(const fs::path& path, int64_t mostBytes) {
  std::ifstream file = TS_TRY(openFile(path));
  std::string text;
  std::array<char, 65536> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    const std::string_view piece(chunk.data(), file.gcount());
    if (piece.find('\0') != std::string_view::npos) {
      return fail(Errc::BadFile, "{}: not UTF-8 text; if it is UTF-16, save it as UTF-8",
                  path.string());
    }
    text += piece;
    if (std::ssize(text) > mostBytes) {
      return fail(Errc::TooLarge, "{}: larger than the limit of {} MiB", path.string(),
                  mostBytes >> 20);
    }
  }
  text.erase(0, text.size() - withoutByteOrderMark(text).size());
  return text;
}

Status checkWritable(const fs::path& path) {
  std::error_code absent;
  const fs::file_status status = fs::status(path, absent);
  if (fs::is_directory(status)) return cannotWrite(path, "this is a folder, not a file");
  if (fs::is_other(status)) return {};
  // The mode is looked at too, since root may write anything.
  constexpr fs::perms kAnyWriter =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if (fs::exists(status) &&
      ((status.permissions() & kAnyWriter) == fs::perms::none || access(path.c_str(), W_OK) != 0)) {
    return cannotWrite(path, "the file is read-only");
  }
  if (access((followLinks(path).parent_path() / ".").c_str(), W_OK) != 0) {
    return cannotWrite(path, Message::verbatim(std::strerror(errno)));
  }
  return {};
}

Status writeFile(const fs::path& path, std::string_view content) {
  TS_TRY(checkWritable(path));
  std::error_code error;
  // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
  const bool inPlace = fs::is_other(path, error);
  const fs::path target = inPlace ? path : followLinks(path);
  fs::path draft = target;
  if (!inPlace) {
    static std::atomic<int64_t> drafts;
    draft += ".part" + std::to_string(getpid()) + "-" + std::to_string(drafts++);
    copyAccess(target, draft);
  }
  std::ofstream file(draft, std::ios::binary);
  file << content;
  file.close();
  error.assign(file ? 0 : errno, std::generic_category());
  if (!error && !inPlace) fs::rename(draft, target, error);
  if (!error) return {};
  const std::string cause = error.message();
  if (!inPlace) fs::remove(draft, error);
  return cannotWrite(path, Message::verbatim(cause));
}

fs::path programFolder() { return fs::read_symlink("/proc/self/exe").parent_path(); }
fs::path libraryFolder() { return programFolder().parent_path() / "lib/tilescope"; }

fs::path dataFolder() { return xdgFolder("XDG_DATA_HOME", ".local/share"); }
fs::path cacheFolder() { return xdgFolder("XDG_CACHE_HOME", ".cache"); }

bool isSameFile(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  if (a.empty() || b.empty()) return false;
  return fs::equivalent(a, b, absent) || followLinks(a) == followLinks(b);
}

}  // namespace tilescope
