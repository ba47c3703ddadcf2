#pragma once

#include <filesystem>
#include <vector>

#include "base/backend_abi.h"
#include "base/result.h"

namespace tilescope {

struct Plugin {
  const TsBackend* backend = nullptr;
  /// A copy in the worker's own size, with null for each call that the plug-in lacks.
  TsBackendExtensions extensions{};
};

/// The files named plugin_KIND.so in some folders.
class Plugins {
 public:
  explicit Plugins(std::vector<std::filesystem::path> folders) : folders_(std::move(folders)) {}

  /// The plug-ins in $TILESCOPE_PLUGIN_PATH, and those that came with the running program.
  static Plugins installed();

  std::vector<std::string> kinds() const;
  /// Empty if there is none.
  std::filesystem::path fileOf(const std::string& kind) const;
  Result<Plugin> load(const std::string& kind) const;
  /// "ascend:0" and "ascend:1"; the kind alone if its devices have no numbers. The error says why
  /// there is none.
  Result<std::vector<std::string>> listDevices(const std::string& kind) const;

 private:
  std::vector<std::filesystem::path> folders_;
};

}  // namespace tilescope
