#include "base/hash.h"

#include <fmt/format.h>

#include <mutex>
#include <vector>

#include "base/files.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tilescope {
namespace {

std::string hexadecimal(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string hashOf(std::string_view bytes) {
  return hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

Result<std::string> hashFile(const std::filesystem::path& path) {
  std::ifstream file = TS_TRY(openFile(path));
  XXH3_state_t state{};
  XXH3_128bits_reset(&state);
  std::vector<char> chunk(size_t{1} << 16);
  while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
    XXH3_128bits_update(&state, chunk.data(), file.gcount());
  }
  return hexadecimal(XXH3_128bits_digest(&state));
}

struct LazyFileHash::State {
  std::filesystem::path path;
  std::mutex mutex;
  /// Empty until the file has been read.
  std::string hash;
};

LazyFileHash::LazyFileHash(const std::filesystem::path& path) : state_(std::make_shared<State>()) {
  state_->path = path;
}

Result<std::string> LazyFileHash::get() const {
  const std::scoped_lock lock(state_->mutex);
  if (state_->hash.empty()) state_->hash = TS_TRY(hashFile(state_->path));
  return state_->hash;
}

}  // namespace tilescope
