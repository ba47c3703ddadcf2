#pragma once

#include <istream>

#include "op/workload.h"

namespace tilescope {

/// Where the worker can read a user's file: in its cache, or where the user has it. The error
/// `MissingFile` has the hash as its message.
Result<std::filesystem::path> locate(const UserFile& file);

/// Takes `bytes` bytes from `stream` into the cache.
Status receiveFile(const std::string& hash, int64_t bytes, std::istream& stream);

/// A file in the cache that holds this text.
Result<std::filesystem::path> fileWith(const std::string& content);

}  // namespace tilescope
