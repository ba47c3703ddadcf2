#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tilescope {

/// XXH3-128 in hexadecimal. It notices change; it does not resist forgery. Stored files hold these
/// values, so the function must never change.
std::string hashOf(std::string_view bytes);
Result<std::string> hashFile(const std::filesystem::path& path);

/// The hash of a large file, which is read once, by whichever copy or thread first asks.
class LazyFileHash {
 public:
  LazyFileHash() : LazyFileHash(std::filesystem::path()) {}
  explicit LazyFileHash(const std::filesystem::path& path);
  Result<std::string> get() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace tilescope
