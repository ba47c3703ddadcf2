#include "common/code_cache.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "base/files.h"
#include "base/guardian.h"
#include "base/hash.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

std::string definesOf(const TsCode& code) {
  std::string lines;
  for (size_t i = 0; i < code.define_count; ++i) {
    std::string define = code.defines[i];
    if (const size_t equals = define.find('='); equals != std::string::npos) define[equals] = ' ';
    lines += "#define " + define + "\n";
  }
  return lines;
}

/// A full disk or a crash of the machine can leave a cached file short.
bool isIntact(const fs::path& folder) {
  const auto hash = hashFile(folder / "code");
  return hash && *hash == readTextFile(folder / "hash").value_or("");
}

Status compileInto(const fs::path& draft, const Compile& compile) {
  // A compiler that is being killed may still add a file.
  const auto guardian =
      TS_TRY(Guardian::start(R"(rm -rf "$1" || { sleep 2; rm -rf "$1"; })", draft));
  TS_TRY(writeFile(draft / "log", TS_TRY(compile(draft / "code"))));
  return writeFile(draft / "hash", TS_TRY(hashFile(draft / "code")));
}

}  // namespace

Result<Compiled> compileOnce(std::string_view identity, const Compile& compile) {
  const fs::path folder = cacheFolder() / "kernels" / hashOf(identity);
  if (!isIntact(folder)) {
    // The folder takes its name only when it is complete.
    std::error_code error;
    fs::create_directories(folder.parent_path(), error);
    std::string draft = folder.string() + ".XXXXXX";
    if (mkdtemp(draft.data()) == nullptr) {
      return fail(Errc::UnwritableFile, "cannot compile in {}: {}; set XDG_CACHE_HOME",
                  folder.parent_path().string(), std::strerror(errno));
    }
    const Status made = compileInto(draft, compile);
    // Another worker may have finished first.
    if (made && !isIntact(folder)) {
      fs::remove_all(folder, error);
      fs::rename(draft, folder, error);
    }
    fs::remove_all(draft, error);
    TS_TRY(made);
  }
  return Compiled{folder / "code", readTextFile(folder / "log").value_or("")};
}

Result<std::string> sourceOf(const TsCode& code) {
  return definesOf(code) + TS_TRY(readTextFile(code.path));
}

std::string keyOf(const TsCode& code) {
  return fmt::format("{}\n{}\n{} {}\n{}", code.path != nullptr ? code.path : "", code.entry,
                     code.architecture, code.parameters, definesOf(code));
}

}  // namespace tilescope
