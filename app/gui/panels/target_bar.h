#pragma once

#include "gui/state/controller.h"
#include "gui/widgets/widgets.h"

class QToolBar;

namespace tilescope {

/// Adds the choices of the SoC to plan for and of the device to run on.
void addTargetChoices(QToolBar& toolBar, Controller& controller, const FileChooser& chooseFile,
                      const std::function<void()>& showDevices);

}  // namespace tilescope
