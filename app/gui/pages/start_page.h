#pragma once

#include <QWidget>
#include <filesystem>
#include <functional>

namespace tilescope {

struct StartActions {
  std::function<void(const std::filesystem::path&)> open, recover;
  std::function<void()> chooseFile;
};

/// Examples, recent files, and work that a crash has left.
QWidget* makeStartPage(const QStringList& recentFiles, const StartActions& actions);

}  // namespace tilescope
