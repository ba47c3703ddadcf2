#pragma once

#include <QWidget>

#include "gui/state/controller.h"

namespace tilescope {

/// The graph's groups and nodes as a tree. A click goes into a group, or selects a node.
QWidget* makeOutlineTree(Controller& controller);

}  // namespace tilescope
