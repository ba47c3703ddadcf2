#include "run/file_cache.h"

#include <cstring>
#include <nlohmann/json.hpp>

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

Result<fs::path> fileWith(const std::string& content) {
  const std::string hash = hashOf(content);
  fs::path path = cachedPath(hash);
  if (hashFile(path) == hash) return path;
  std::error_code reportedByWriting;
  fs::create_directories(path.parent_path(), reportedByWriting);
  TS_TRY(writeFile(path, content));
  return path;
}

Message keepLog(const std::string& log) {
  const std::filesystem::path file = cacheFolder() / "logs" / (hashOf(log) + ".txt");
  std::error_code reportedByWriting;
  std::filesystem::create_directories(file.parent_path(), reportedByWriting);
  return writeFile(file, log) ? Message("; the whole log is in {}", file.string()) : Message();
}

Result<IncomingFile> IncomingFile::start(std::string hash) {
  IncomingFile file;
  const fs::path folder = cachedPath(hash).parent_path();
  std::error_code reportedByMaking;
  fs::create_directories(folder, reportedByMaking);
  file.hash_ = std::move(hash);
  file.folder_ = TS_TRY(ScratchFolder::make(folder));
  file.stream_.open(file.folder_->path() / "file", std::ios::binary);
  return file;
}

Result<fs::path> IncomingFile::finish() {
  const fs::path draft = folder_->path() / "file";
  stream_.close();
  if (!stream_)
    return fail(Errc::UnwritableFile, "{}: {}", cacheFolder().string(), std::strerror(errno));
  if (hashFile(draft) != hash_) return fail(Errc::BadProtocol, "a file was damaged on its way");
  std::error_code error;
  fs::rename(draft, cachedPath(hash_), error);
  if (error) return fail(Errc::UnwritableFile, "{}: {}", cacheFolder().string(), error.message());
  return cachedPath(hash_);
}

Status forEachChunk(std::istream& stream, int64_t bytes,
                    const std::function<Status(std::string_view)>& use) {
  std::vector<char> chunk(std::clamp<int64_t>(bytes, 0, 1 << 20));
  for (; bytes > 0 && stream.read(chunk.data(), std::min(bytes, std::ssize(chunk))).gcount() > 0;
       bytes -= stream.gcount())
    TS_TRY(use({chunk.data(), static_cast<size_t>(stream.gcount())}));
  return {};
}

void to_json(Json& json, const UserFile& file) {
  json = {{"path", file.path.string()}, {"hash", file.hash}};
}

void from_json(const Json& json, UserFile& file) {
  file = {json.at("path").get<std::string>(), json.at("hash")};
}

}  // namespace tilescope
