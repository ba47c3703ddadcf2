#pragma once

#include <filesystem>
#include <functional>

#include "base/backend_abi.h"
#include "base/result.h"

namespace tilescope {

struct Compiled {
  std::filesystem::path file;
  /// What the compiler said, when it ran.
  std::string log;
};

/// Writes the file that it is given, and returns its log. It may put others in that file's folder.
using Compile = std::function<Result<std::string>(const std::filesystem::path& output)>;

/// Compiles once for each `identity`, which holds all that the result depends on. Results are kept
/// in the user's cache folder, which several workers may share.
Result<Compiled> compileOnce(std::string_view identity, const Compile& compile);

/// The text of a source file, after its defines.
Result<std::string> sourceOf(const TsCode& code);

/// Tells apart the codes that a device is asked to load.
std::string keyOf(const TsCode& code);

}  // namespace tilescope
