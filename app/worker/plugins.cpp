#include "worker/plugins.h"

#include <algorithm>
#include <cstring>

#include <dlfcn.h>

#include "base/files.h"
#include "base/sorted.h"
#include "base/text.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = "plugin_";

TsBackendExtensions readExtensions(void* library) {
  TsBackendExtensions known{};
  void* entry = dlsym(library, "tilescope_backend_extensions");
  if (entry == nullptr) return known;
  const TsBackendExtensions* offered =
      reinterpret_cast<decltype(&tilescope_backend_extensions)>(entry)();
  if (offered != nullptr) std::memcpy(&known, offered, std::min(offered->size, sizeof known));
  return known;
}

}  // namespace

Plugins Plugins::installed() {
  const char* extra = std::getenv("TILESCOPE_PLUGIN_PATH");
  std::vector<fs::path> folders;
  for (const std::string_view folder : splitAt(extra != nullptr ? extra : "", ":")) {
    if (!folder.empty()) folders.push_back(fs::absolute(folder));
  }
  folders.push_back(libraryFolder());
  return Plugins(std::move(folders));
}

std::vector<std::string> Plugins::kinds() const {
  std::vector<std::string> kinds;
  for (const fs::path& folder : folders_) {
    std::error_code absent;
    for (const auto& file : fs::directory_iterator(folder, absent)) {
      const std::string stem = file.path().stem();
      if (stem.starts_with(kPrefix) && file.path().extension() == ".so") {
        kinds.push_back(stem.substr(kPrefix.size()));
      }
    }
  }
  sortUnique(kinds);
  return kinds;
}

fs::path Plugins::fileOf(const std::string& kind) const {
  for (const fs::path& folder : folders_) {
    fs::path file = folder / (std::string(kPrefix) + kind + ".so");
    if (std::error_code absent; fs::exists(file, absent)) return file;
  }
  return {};
}

Result<Plugin> Plugins::load(const std::string& kind) const {
  const fs::path file = fileOf(kind);
  // Plug-ins stay loaded: vendors' runtimes do not survive being unloaded.
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "tilescope_backend") : nullptr;
  if (entry == nullptr) return fail(Errc::DeviceFailed, "{}", dlerror());
  const TsBackend* backend = reinterpret_cast<decltype(&tilescope_backend)>(entry)();
  if (backend->abi_version != TS_BACKEND_ABI_VERSION) {
    return fail(Errc::DeviceFailed, "{} has interface version {}, but this worker needs {}",
                file.string(), backend->abi_version, TS_BACKEND_ABI_VERSION);
  }
  return Plugin{backend, readExtensions(library)};
}

Result<std::vector<std::string>> Plugins::listDevices(const std::string& kind) const {
  const TsBackend* backend = TS_TRY(load(kind)).backend;
  if (backend->count == nullptr) return std::vector{kind};
  int32_t count = 0;
  if (backend->count(&count) != TS_OK) return fail(Errc::DeviceFailed, "{}", backend->last_error());
  std::vector<std::string> names;
  for (int32_t i = 0; i < count; ++i) names.push_back(kind + ":" + std::to_string(i));
  return names;
}

}  // namespace tilescope
