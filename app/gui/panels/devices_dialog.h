#pragma once

#include <QDialog>

#include "gui/state/run_controller.h"
#include "gui/widgets/table_view.h"

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;

namespace tilescope {

/// Lists the devices here or on a server, tests one, and chooses it.
class DevicesDialog final : public QDialog {
  Q_OBJECT

 public:
  DevicesDialog(Controller& controller, QWidget* parent);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void list();
  /// Null while none is chosen.
  const DeviceStatus* chosen() const;
  void enableButtons();

  Controller& controller_;
  std::vector<DeviceStatus> devices_;
  QLineEdit* place_;
  TableView* table_;
  QPlainTextEdit* log_;
  QPushButton* test_;
  QPushButton* use_;
};

}  // namespace tilescope
