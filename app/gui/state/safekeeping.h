#pragma once

#include <QFileSystemWatcher>
#include <QLockFile>
#include <QTimer>

#include "gui/state/controller.h"

namespace tilescope {

/// Keeps the window in step with the disk: it writes unsaved work where a later run can recover it,
/// and reads the graph again when its file changes.
class Safekeeping final : public QObject {
 public:
  explicit Safekeeping(Controller& controller);
  /// Only a crash leaves the work behind.
  ~Safekeeping() override;

  /// What windows that no longer run have left.
  static std::vector<std::filesystem::path> abandonedWork();
  /// The file goes once this window has a copy of its own.
  void recover(const std::filesystem::path& path);

 private:
  void watchGraph();
  void reloadWhenQuiet();

  Controller& controller_;
  std::filesystem::path file_, recovered_;
  QLockFile lock_;
  QTimer saving_, reloading_;
  QFileSystemWatcher watcher_;
  std::filesystem::file_time_type graphTime_;
};

}  // namespace tilescope
