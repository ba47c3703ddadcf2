#include "base/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace tilescope {

namespace fs = std::filesystem;

namespace {

fs::path xdgFolder(const char* variable, const char* underHome) {
  const char* chosen = std::getenv(variable);
  const char* home = std::getenv("HOME");
  if (chosen != nullptr && chosen[0] == '/') return fs::path(chosen) / "tilescope";
  return fs::path(home != nullptr ? home : ".") / underHome / "tilescope";
}

}  // namespace

Result<std::ifstream> openFile(const fs::path& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    return fail("unreadable_file", "{}: this is a folder, not a file", path.string());
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) return fail("unreadable_file", "{}: {}", path.string(), std::strerror(errno));
  return file;
}

Result<std::string> readTextFile(const fs::path& path, int64_t mostBytes) {
  std::ifstream file = TS_TRY(openFile(path));
  std::string text;
  std::array<char, 65536> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    const std::string_view piece(chunk.data(), file.gcount());
    if (piece.find('\0') != std::string_view::npos) {
      return fail("bad_file", "{}: not UTF-8 text; if it is UTF-16, save it as UTF-8",
                  path.string());
    }
    text += piece;
    if (std::ssize(text) > mostBytes) {
      return fail("too_large", "{}: larger than the limit of {} MiB", path.string(),
                  mostBytes >> 20);
    }
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

Status writeFile(const fs::path& path, std::string_view content) {
  std::error_code error;
  // Renaming over a device or a pipe, such as /dev/stdout, would replace it.
  const bool inPlace = fs::is_other(path, error);
  fs::path target = inPlace ? path : fs::weakly_canonical(path, error);
  if (target.empty()) target = path;
  fs::path draft = target;
  if (!inPlace) draft += ".part" + std::to_string(getpid());

  std::ofstream file(draft, std::ios::binary);
  file << content;
  file.close();
  error.assign(file ? 0 : errno, std::generic_category());
  if (!error && !inPlace) fs::rename(draft, target, error);
  if (!error) return {};
  const std::string cause = error.message();
  if (!inPlace) fs::remove(draft, error);
  return fail("unwritable_file", "{}: cannot write: {}", path.string(), cause);
}

fs::path programFolder() { return fs::read_symlink("/proc/self/exe").parent_path(); }

fs::path dataFolder() { return xdgFolder("XDG_DATA_HOME", ".local/share"); }
fs::path cacheFolder() { return xdgFolder("XDG_CACHE_HOME", ".cache"); }

bool isSameFile(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent);
}

}  // namespace tilescope
