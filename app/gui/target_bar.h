#pragma once

#include "gui/controller.h"
#include "gui/widgets.h"

class QToolBar;

namespace tilescope {

/// Adds the choices of the SoC to plan for and of the device to run on.
void addTargetChoices(QToolBar& toolBar, Controller& controller, const FileChooser& chooseFile,
                      const std::function<void()>& showDevices);

}  // namespace tilescope
