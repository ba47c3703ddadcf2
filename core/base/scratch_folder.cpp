#include "base/scratch_folder.h"

#include <cstdlib>
#include <cstring>

namespace tilescope {

Result<std::unique_ptr<ScratchFolder>> ScratchFolder::make(const std::filesystem::path& parent) {
  std::error_code absent;
  const std::filesystem::path place =
      parent.empty() ? std::filesystem::temp_directory_path(absent) : parent;
  std::string name = std::filesystem::absolute(place / ".tilescope-XXXXXX");
  if (mkdtemp(name.data()) == nullptr)
    return fail(Errc::UnwritableFile, "{}: {}", place.string(), std::strerror(errno));
  std::unique_ptr<ScratchFolder> folder(new ScratchFolder(name));
  folder->guardian_ = TS_TRY(Guardian::start(R"(rm -rf -- "$1")", name));
  return folder;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace tilescope
