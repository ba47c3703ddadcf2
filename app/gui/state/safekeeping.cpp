#include "gui/state/safekeeping.h"

#include <QUuid>

#include "base/files.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;
using Job = Controller::Job;

constexpr std::chrono::seconds kSavingDelay(1);
// A writer gets this long between two writes.
constexpr std::chrono::milliseconds kReloadingDelay(500);

fs::path recoveryFolder() { return dataFolder() / "unsaved"; }
QString lockOf(const fs::path& file) { return toQt(file.string() + ".lock"); }

}  // namespace

Safekeeping::Safekeeping(Controller& controller)
    : controller_(controller),
      file_(recoveryFolder() /
            (QUuid::createUuid().toString(QUuid::Id128).toStdString() + ".json")),
      lock_(lockOf(file_)) {
  std::error_code reportedBySaving;
  fs::create_directories(recoveryFolder(), reportedBySaving);
  lock_.tryLock();
  saving_.setSingleShot(true);
  reloading_.setSingleShot(true);

  const auto keep = [this] {
    std::error_code absent;
    if (!controller_.hasUnsavedWork()) fs::remove(file_, absent);
    if (controller_.hasUnsavedWork() && !saving_.isActive()) saving_.start(kSavingDelay);
  };
  for (const auto signal :
       {&Controller::analysisChanged, &Controller::trialsChanged, &Controller::saved}) {
    connect(&controller, signal, this, keep);
  }
  connect(&saving_, &QTimer::timeout, this, [this] {
    if (controller_.hasUnsavedWork()) controller_.autosave(file_);
  });
  connect(&controller, &Controller::busyChanged, this, [this] {
    std::error_code absent;
    if (!recovered_.empty() && fs::exists(file_, absent))
      fs::remove(std::exchange(recovered_, {}), absent);
  });
  connect(&controller, &Controller::failed, this, [this] { recovered_.clear(); });

  connect(&controller, &Controller::opened, this, &Safekeeping::watchGraph);
  for (const auto signal :
       {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
    connect(&watcher_, signal, this, [this] { reloading_.start(kReloadingDelay); });
  }
  connect(&reloading_, &QTimer::timeout, this, &Safekeeping::reloadWhenQuiet);
}

Safekeeping::~Safekeeping() {
  controller_.finish(Job::Autosave);
  std::error_code absent;
  fs::remove(file_, absent);
  fs::remove(recovered_, absent);
}

std::vector<fs::path> Safekeeping::abandonedWork() {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(recoveryFolder(), absent)) {
    if (file.extension() != ".json") continue;
    QLockFile lock(lockOf(file));
    lock.setStaleLockTime(0);
    if (lock.tryLock()) files.push_back(file);
  }
  return files;
}

void Safekeeping::recover(const fs::path& path) {
  recovered_ = path;
  controller_.recover(path);
}

void Safekeeping::watchGraph() {
  const QStringList watched = watcher_.files() + watcher_.directories();
  if (!watched.empty()) watcher_.removePaths(watched);
  if (controller_.analysis() == nullptr) return;
  std::error_code absent;
  const fs::path graph = fs::absolute(controller_.session().graphPath);
  graphTime_ = fs::last_write_time(graph, absent);
  // The folder too, since many programs write a new file and rename it.
  watcher_.addPaths({toQt(graph.string()), toQt(graph.parent_path().string())});
}

void Safekeeping::reloadWhenQuiet() {
  std::error_code absent;
  if (fs::last_write_time(controller_.session().graphPath, absent) == graphTime_ || absent) return;
  if (controller_.isBusy(Job::Run)) return reloading_.start(kReloadingDelay);
  watchGraph();
  controller_.reload();
}

}  // namespace tilescope
