#pragma once

#include <QLocale>
#include <QSettings>

#include "gui/widgets/theme.h"

namespace tilescope {

/// What the window keeps between runs.
class Preferences {
 public:
  Theme theme() const { return file_.value("theme") == "dark" ? Theme::Dark : Theme::Light; }
  void setTheme(Theme theme) { file_.setValue("theme", theme == Theme::Dark ? "dark" : "light"); }

  /// By default the desktop's.
  QLocale language() const { return QLocale(file_.value("language", QLocale().name()).toString()); }
  void setLanguage(const QLocale& locale) { file_.setValue("language", locale.name()); }

  /// The latest first.
  QStringList recentFiles() const { return file_.value("recent").toStringList(); }
  void addRecentFile(const QString& path) {
    constexpr qsizetype kMostRecent = 8;
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    file_.setValue("recent", files.mid(0, kMostRecent));
  }

  bool isDockOpen(const QString& name) const { return file_.value("open/" + name, true).toBool(); }
  void setDockOpen(const QString& name, bool isOpen) { file_.setValue("open/" + name, isOpen); }

  /// The upper dock's share of a side that two divide.
  double split(double usual) const { return file_.value("split", usual).toDouble(); }
  void setSplit(double share) { file_.setValue("split", share); }

  QByteArray geometry() const { return file_.value("geometry").toByteArray(); }
  QByteArray docks() const { return file_.value("workspace_docks").toByteArray(); }
  void setLayout(const QByteArray& geometry, const QByteArray& docks) {
    file_.setValue("geometry", geometry);
    file_.setValue("workspace_docks", docks);
  }

 private:
  QSettings file_{"tilescope", "window"};
};

}  // namespace tilescope
