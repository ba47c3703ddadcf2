#include "worker/user_files.h"

#include "base/files.h"
#include "base/hash.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

/// Hashed again, so that no text from outside becomes a path.
fs::path cachedPath(const std::string& hash) { return cacheFolder() / "files" / hashOf(hash); }

}  // namespace

Result<fs::path> locate(const UserFile& file) {
  std::error_code absent;
  if (hashFile(cachedPath(file.hash)) == file.hash) return cachedPath(file.hash);
  if (fs::is_regular_file(file.path, absent) && hashFile(file.path) == file.hash) return file.path;
  return fail(Errc::MissingFile, "{}", file.hash);
}

Status receiveFile(const std::string& hash, int64_t bytes, std::istream& stream) {
  std::string content(std::max<int64_t>(bytes, 0), '\0');
  stream.read(content.data(), std::ssize(content));
  if (hashOf(content) != hash) return fail(Errc::BadProtocol, "a file was damaged on its way");
  TS_TRY(fileWith(content));
  return {};
}

Result<fs::path> fileWith(const std::string& content) {
  const std::string hash = hashOf(content);
  fs::path path = cachedPath(hash);
  if (hashFile(path) == hash) return path;
  std::error_code reportedByWriting;
  fs::create_directories(path.parent_path(), reportedByWriting);
  TS_TRY(writeFile(path, content));
  return path;
}

}  // namespace tilescope
