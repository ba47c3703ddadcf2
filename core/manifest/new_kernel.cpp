#include <regex>

#include "base/files.h"
#include "base/text.h"
#include "manifest/manifest.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

/// The worked example, by what follows its name in a file's.
const std::map<std::string, std::string> kExample = {{
                                                         ".toml",
#include "examples/rmsnorm/rmsnorm.toml.inc"
                                                     },
                                                     {
                                                         ".h",
#include "examples/rmsnorm/rmsnorm.h.inc"
                                                     },
                                                     {
                                                         ".cpp",
#include "examples/rmsnorm/rmsnorm.cpp.inc"
                                                     },
                                                     {
                                                         ".asc",
#include "examples/rmsnorm/rmsnorm.asc.inc"
                                                     },
                                                     {
                                                         ".cu",
#include "examples/rmsnorm/rmsnorm.cu.inc"
                                                     },
                                                     {
                                                         "_reference.cpp",
#include "examples/rmsnorm/rmsnorm_reference.cpp.inc"
                                                     }};

}  // namespace

Result<std::string> makeKernelFolder(const fs::path& folder) {
  std::string name = (folder / "").parent_path().filename();
  if (!isIdentifier(name)) {
    return fail(Errc::Usage, "a kernel's name has only letters, digits and _, unlike '{}'", name);
  }
  std::error_code error;
  if (fs::exists(folder, error) && !fs::is_empty(folder, error)) {
    return fail(Errc::UnwritableFile, "{} exists already; choose another name", folder.string());
  }
  fs::create_directories(folder, error);
  return name;
}

Result<fs::path> writeNewKernel(const fs::path& folder) {
  const std::string name = TS_TRY(makeKernelFolder(folder));
  for (const auto& [ending, text] : kExample) {
    TS_TRY(
        writeFile(folder / (name + ending), std::regex_replace(text, std::regex("rmsnorm"), name)));
  }
  return folder / (name + ".toml");
}

}  // namespace tilescope
