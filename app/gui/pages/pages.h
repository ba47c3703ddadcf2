#pragma once

// The tabs beside the graph. Each asks the controller for one job and shows its result.

#include "gui/state/controller.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

/// The remedies, each with a button, and the root causes.
QWidget* makeCausesPage(Controller& controller);

QWidget* makeModelRunsPage(Controller& controller);

QWidget* makeProblemsPage(Controller& controller, const std::function<void(size_t)>& showCount);

/// The pieces that the model would become, and what was written.
QWidget* makeStaticModelPage(Controller& controller, const std::function<void()>& write);

/// The drawings and fields of the present tiling, alone or beside the default's.
QWidget* makeTilingPage(Controller& controller, const FileChooser& chooseFile);

/// When each pipe works in the last run on the emulator, beneath a pinned run.
QWidget* makeTimelinePage(Controller& controller);

/// An msprof file, joined to the open graph.
QWidget* makeProfilePage(Controller& controller, const FileChooser& chooseFile);

/// Every distinct cut over thresholds and sorts. Choosing one applies its options.
QWidget* makeSweepPage(Controller& controller);

/// The open graph against another file, against a pinned cut of itself, or against GE's own cut.
QWidget* makeComparePage(Controller& controller, const FileChooser& chooseFile);

/// The dumps beside the open one, and where the selected node turned dynamic.
QWidget* makeStagesPage(Controller& controller,
                        const std::function<void(const std::filesystem::path&)>& open);

/// Gears for a CSV of requests.
QWidget* makeGearsPage(Controller& controller, const FileChooser& chooseFile);

/// Calls `refresh` when its data has changed and it is on screen, so a hidden tab costs nothing.
class LazyPage : public QWidget {
 public:
  void markStale() {
    isStale_ = true;
    if (isVisible()) showEvent(nullptr);
  }

 protected:
  virtual void refresh() = 0;

  void showEvent(QShowEvent* /*event*/) override {
    if (std::exchange(isStale_, false)) refresh();
  }

 private:
  bool isStale_ = false;
};

/// Every tensor's shape.
QWidget* makeShapesPage(Controller& controller);

}  // namespace tilescope
