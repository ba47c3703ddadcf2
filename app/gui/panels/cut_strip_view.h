#pragma once

#include <QWidget>

#include "gui/state/controller.h"

namespace tilescope {

/// The clusters in their order. A click selects the nodes of one.
QWidget* makeCutStrip(const char* name, Controller& controller);

}  // namespace tilescope
