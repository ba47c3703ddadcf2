#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/json.h"

namespace tilescope {

/// "code: message".
inline std::string errorText(const Error& error) {
  return std::string(nameOf(error.code)) + ": " + error.message.text();
}

/// Throws the error, which fails the test with its message.
template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(errorText(result.error()));
  return takeValue(std::move(result));
}

std::filesystem::path sourceFolder();
std::filesystem::path sharedFolder();
std::filesystem::path example(const std::string& name);

/// Unpacked, if it is gzipped.
std::string contentOf(const std::filesystem::path& path);
std::vector<Json> jsonLinesOf(const std::filesystem::path& path);
std::string gzipped(std::string_view bytes);

/// A folder that is removed with all in it.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace tilescope
