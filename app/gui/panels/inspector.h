#pragma once

#include <QWidget>

#include "gui/state/controller.h"
#include "gui/widgets/table_view.h"

class QCheckBox;
class QLabel;
class QPushButton;

namespace tilescope {

/// The selected node: its shapes, why it is dynamic, the user's overrides, and its attributes.
class Inspector final : public QWidget {
  Q_OBJECT

 public:
  Inspector(Controller& controller, const std::function<void()>& showTiling);

 private:
  void refresh();
  void showChain(const Table& chain);

  Controller& controller_;
  QLabel* title_;
  QLabel* placement_;
  QLabel* why_;
  TableView* ports_;
  TableView* attributes_;
  QCheckBox* forced_;
  QCheckBox* onHost_;
  QPushButton* tile_;
};

}  // namespace tilescope
