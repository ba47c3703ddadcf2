#pragma once

#include <fstream>
#include <functional>

// Files that travel between Tilescope and a worker. Each end keeps them under their hashes.

#include "base/json.h"
#include "base/scratch_folder.h"
#include "op/workload.h"

namespace tilescope {

/// Where this machine has the file: in the cache, or at its own path. The error `MissingFile` has
/// the hash as its message.
Result<std::filesystem::path> locate(const UserFile& file);

/// A file in the cache that holds this text.
Result<std::filesystem::path> fileWith(const std::string& content);

/// Keeps a compiler's log in the cache. Returns the end of a sentence that says where, if it could.
Message keepLog(const std::string& log);

/// Takes a file into the cache as its bytes arrive. Nothing is left of one that is not finished.
class IncomingFile {
 public:
  static Result<IncomingFile> start(std::string hash);

  void append(std::string_view bytes) { stream_.write(bytes.data(), std::ssize(bytes)); }
  Result<std::filesystem::path> finish();

 private:
  std::string hash_;
  std::unique_ptr<ScratchFolder> folder_;
  std::ofstream stream_;
};

/// Passes on the next `bytes` of a stream, a MiB at a time. It stops early at the stream's end.
Status forEachChunk(std::istream& stream, int64_t bytes,
                    const std::function<Status(std::string_view)>& use);

void to_json(Json& json, const UserFile& file);
void from_json(const Json& json, UserFile& file);

}  // namespace tilescope
