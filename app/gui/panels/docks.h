#pragma once

#include "gui/workspaces.h"

namespace tilescope {

class GraphView;

/// Gives each workspace its docks, and `viewMenu` a switch for each.
void addDocks(QMainWindow& window, Workspaces& workspaces, QMenu& viewMenu, Controller& controller,
              GraphView& graph);

}  // namespace tilescope
