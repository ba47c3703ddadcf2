#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "gui/state/controller.h"

namespace tilescope {

/// Reads the open graph again when its file changes.
class FileWatcher final : public QObject {
 public:
  explicit FileWatcher(Controller& controller);

 private:
  void watchGraph();
  void reloadWhenQuiet();

  Controller& controller_;
  QTimer timer_;
  QFileSystemWatcher watcher_;
  std::filesystem::file_time_type graphTime_;
};

}  // namespace tilescope
