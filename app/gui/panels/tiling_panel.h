#pragma once

#include <QFormLayout>
#include <QWidget>

#include "gui/state/tiling_controller.h"

class QLabel;
class QProgressBar;
class QPushButton;

namespace tilescope {

/// The selected node's knobs, and what its Plan warns of. The form is made from the knobs'
/// descriptions alone.
class TilingPanel final : public QWidget {
  Q_OBJECT

 public:
  explicit TilingPanel(Controller& controller);

 private:
  void refresh();
  void showRefusal(bool isRefused,
                   const std::optional<std::pair<std::string, std::string>>& nearest);
  void showKnobs(const std::vector<Knob>& knobs, const Config& config);
  QWidget* makeEditor(const Knob& knob);

  TilingController& tiling_;
  QLabel* workload_;
  QLabel* notes_;
  QFormLayout* form_ = new QFormLayout;
  QProgressBar* ubUse_;
  QPushButton* reset_;
  QPushButton* nearest_;
  std::vector<std::string> knobNames_;
  std::vector<QWidget*> editors_;
};

}  // namespace tilescope
