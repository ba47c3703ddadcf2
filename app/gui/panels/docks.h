#pragma once

#include "gui/state/controller.h"

class QMainWindow;
class QMenu;

namespace tilescope {

/// Puts the panels and lists around the window's centre, and a switch for each into `viewMenu`.
void addDocks(QMainWindow& window, QMenu& viewMenu, Controller& controller);

}  // namespace tilescope
