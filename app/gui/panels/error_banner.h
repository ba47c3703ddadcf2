#pragma once

#include <QWidget>

#include "gui/state/controller.h"

namespace tilescope {

/// Shows the latest failure, until it is dismissed or the user's next step succeeds.
QWidget* makeErrorBanner(Controller& controller);

}  // namespace tilescope
