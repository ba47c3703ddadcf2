#include "common/library.h"

namespace tilescope {

Result<Library> Library::open(const std::filesystem::path& file, int scope) {
  Library library;
  library.handle_ = dlopen(file.c_str(), RTLD_NOW | scope);
  library.name_ = file.filename();
  if (library.handle_ == nullptr) return fail(Errc::NoLibrary, "{}", dlerror());
  return library;
}

std::filesystem::path Library::ownFile() {
  static const char kAnchor = 0;
  Dl_info found{};
  dladdr(&kAnchor, &found);
  return found.dli_fname;
}

}  // namespace tilescope
