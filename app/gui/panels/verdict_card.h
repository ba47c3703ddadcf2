#pragma once

#include <QFrame>
#include <QLabel>

#include "gui/state/controller.h"

namespace tilescope {

class SourceView;

/// What became of the last run: its time and the advice, or the fault and its line. It is hidden
/// while that run is not of the present tiling.
class VerdictCard final : public QFrame {
  Q_OBJECT

 public:
  explicit VerdictCard(Controller& controller);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void refresh();
  void showAdvice(const std::vector<timeline::Advice>& advice);

  Controller& controller_;
  bool hasPassed_ = false;
  QLabel* headline_;
  QLabel* details_;
  QLabel* advice_;
  SourceView* source_;
};

}  // namespace tilescope
