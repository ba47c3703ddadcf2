#pragma once

#include <QLabel>
#include <QPushButton>

#include "gui/state/controller.h"
#include "gui/widgets/table_view.h"

namespace tilescope {

/// While no node is selected: what the model is, how much of it is static, and the best remedy. For
/// a group, what it holds.
class OverviewPanel final : public QWidget {
  Q_OBJECT

 public:
  explicit OverviewPanel(Controller& controller);

  /// With no nodes, the whole model again.
  void showGroup(const QString& label, std::span<const NodeId> nodes);

 private:
  void showModel();
  void showRemedy();

  Controller& controller_;
  bool showsGroup_ = false;
  QLabel* title_;
  QLabel* share_;
  QLabel* causes_;
  QLabel* remedy_;
  QPushButton* try_;
  QLabel* facts_;
  TableView* types_;
};

}  // namespace tilescope
