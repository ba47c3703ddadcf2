#pragma once

#include <QLockFile>
#include <QTimer>

#include "gui/state/controller.h"

namespace tilescope {

/// Writes unsaved work where a later run can recover it.
class Autosave final : public QObject {
 public:
  explicit Autosave(Controller& controller);
  /// Only a crash leaves the work behind.
  ~Autosave() override;

  /// The files that windows which no longer run have left.
  static std::vector<std::filesystem::path> abandonedWork();
  /// The file goes once this window has a copy of its own.
  void recover(const std::filesystem::path& path);

 private:
  Controller& controller_;
  std::filesystem::path file_, recovered_;
  QLockFile lock_;
  QTimer timer_;
};

}  // namespace tilescope
