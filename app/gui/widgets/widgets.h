#pragma once

// Small helpers that every panel uses.

#include <QBoxLayout>
#include <QLabel>
#include <filesystem>
#include <functional>

#include "gui/qt_text.h"

namespace tilescope {

/// Wraps, can be selected, and never reads a node's name as markup.
QLabel* plainLabel(const QString& name, const QString& text = {});
QLabel* headingLabel(const QString& text);

/// Lets a label wrap inside a name that is too long for a dock.
QString breakable(QString text);

/// Tooltips guess whether they are markup; this settles it.
QString plainToolTip(const QString& text);

/// Gives a widget the name that tests and screen readers know it by.
template <typename Widget>
Widget* named(Widget* widget, const QString& name) {
  widget->setObjectName(name);
  widget->setAccessibleName(name);
  return widget;
}

/// For a name of ours, which is read out in the user's language.
template <typename Widget>
Widget* named(Widget* widget, const char* name) {
  named(widget, QString(name))->setAccessibleName(toQt(Message(name)));
  return widget;
}

/// Side by side, with the spare room at the end.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets);

/// One under another, in an area that scrolls.
QWidget* scrolling(std::initializer_list<QWidget*> panels);

enum class FileUse : uint8_t { Open, OpenFolder, Save };

/// Asks the user for a path; empty if they cancel. `suggestion` is the name to save under.
using FileChooser = std::function<std::filesystem::path(
    FileUse use, const QString& title, const QString& filter, const QString& suggestion)>;

}  // namespace tilescope
