#include "gui/state/autosave.h"

#include <QUuid>

#include "api/workspace.h"
#include "gui/qt_text.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kSavingDelay(1);

QString lockOf(const fs::path& file) { return toQt(file.string() + ".lock"); }

}  // namespace

Autosave::Autosave(Controller& controller)
    : controller_(controller),
      file_(api::recoveryFolder() /
            (QUuid::createUuid().toString(QUuid::Id128).toStdString() + ".json")),
      lock_(lockOf(file_)) {
  std::error_code reportedBySaving;
  fs::create_directories(api::recoveryFolder(), reportedBySaving);
  lock_.tryLock();
  timer_.setSingleShot(true);

  const auto keep = [this] {
    std::error_code absent;
    if (!controller_.hasUnsavedWork()) fs::remove(file_, absent);
    if (controller_.hasUnsavedWork() && !timer_.isActive()) timer_.start(kSavingDelay);
  };
  for (const auto signal :
       {&Controller::analysisChanged, &Controller::trialsChanged, &Controller::saved}) {
    connect(&controller, signal, this, keep);
  }
  connect(&timer_, &QTimer::timeout, this, [this] {
    if (controller_.hasUnsavedWork()) controller_.autosave(file_);
  });
  connect(&controller, &Controller::busyChanged, this, [this] {
    std::error_code absent;
    if (!recovered_.empty() && fs::exists(file_, absent))
      fs::remove(std::exchange(recovered_, {}), absent);
  });
  connect(&controller, &Controller::failed, this, [this] { recovered_.clear(); });
}

Autosave::~Autosave() {
  controller_.finishAutosave();
  std::error_code absent;
  fs::remove(file_, absent);
  fs::remove(recovered_, absent);
}

std::vector<fs::path> Autosave::abandonedWork() {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator(api::recoveryFolder(), absent)) {
    if (file.extension() != ".json") continue;
    QLockFile lock(lockOf(file));
    lock.setStaleLockTime(0);
    if (lock.tryLock()) files.push_back(file);
  }
  return files;
}

void Autosave::recover(const fs::path& path) {
  recovered_ = path;
  controller_.recover(path);
}

}  // namespace tilescope
