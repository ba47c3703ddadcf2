#pragma once

#include <QWidget>

#include "gui/state/controller.h"

namespace tilescope {

/// Shows the latest failure, until it is dismissed or the user's next step succeeds. For a refused
/// size, it offers the node at fault and a size that works.
QWidget* makeErrorBanner(Controller& controller, const std::function<void()>& showGraph);

}  // namespace tilescope
