#include "gui/state/file_watcher.h"

#include "gui/qt_text.h"

namespace tilescope {
namespace {

// A writer gets this long between two writes.
constexpr std::chrono::milliseconds kReloadingDelay(500);

}  // namespace

FileWatcher::FileWatcher(Controller& controller) : controller_(controller) {
  timer_.setSingleShot(true);
  connect(&controller, &Controller::opened, this, &FileWatcher::watchGraph);
  for (const auto signal :
       {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
    connect(&watcher_, signal, this, [this] { timer_.start(kReloadingDelay); });
  }
  connect(&timer_, &QTimer::timeout, this, &FileWatcher::reloadWhenQuiet);
}

void FileWatcher::watchGraph() {
  const QStringList watched = watcher_.files() + watcher_.directories();
  if (!watched.empty()) watcher_.removePaths(watched);
  if (controller_.analysis() == nullptr) return;
  std::error_code absent;
  const std::filesystem::path graph = std::filesystem::absolute(controller_.session().graphPath);
  graphTime_ = std::filesystem::last_write_time(graph, absent);
  // The folder too, since many programs write a new file and rename it.
  watcher_.addPaths({toQt(graph.string()), toQt(graph.parent_path().string())});
}

void FileWatcher::reloadWhenQuiet() {
  std::error_code absent;
  if (std::filesystem::last_write_time(controller_.session().graphPath, absent) == graphTime_ ||
      absent)
    return;
  if (controller_.isMeasuring()) return timer_.start(kReloadingDelay);
  watchGraph();
  controller_.reload();
}

}  // namespace tilescope
