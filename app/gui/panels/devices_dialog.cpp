#include "gui/panels/devices_dialog.h"

#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

#include "api/views.h"
#include "gui/state/tiling_controller.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

DevicesDialog::DevicesDialog(Controller& controller, QWidget* parent)
    : QDialog(parent),
      controller_(controller),
      place_(named(new QLineEdit, "Server")),
      table_(new TableView("Devices", controller, tr("No devices are listed."))),
      log_(named(new QPlainTextEdit, "Device log")),
      test_(named(new QPushButton(tr("Self-test")), "Self-test")),
      use_(named(new QPushButton(tr("Use this device")), "Use this device")) {
  setWindowTitle(tr("Devices"));
  resize(780, 480);
  place_->setPlaceholderText(
      tr("user@host, reached with your own ssh set-up; empty for this machine"));
  log_->setReadOnly(true);
  log_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  log_->setPlaceholderText(tr("A self-test's report appears here, ready for a bug report."));
  auto* find = named(new QPushButton(tr("List devices")), "List devices");
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  buttons->addButton(test_, QDialogButtonBox::ActionRole);
  buttons->addButton(use_, QDialogButtonBox::AcceptRole);
  auto* top = new QHBoxLayout;
  top->addWidget(new QLabel(tr("Server")));
  top->addWidget(place_, 1);
  top->addWidget(find);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(top);
  layout->addWidget(table_, 2);
  layout->addWidget(log_, 3);
  layout->addWidget(buttons);
  find->setDefault(true);

  connect(find, &QPushButton::clicked, this, &DevicesDialog::list);
  connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          &DevicesDialog::enableButtons);
  connect(&controller, &Controller::busyChanged, this, &DevicesDialog::enableButtons);
  connect(test_, &QPushButton::clicked, this, [this] {
    log_->setPlainText(tr("Testing…"));
    controller_.runs().testDevice(
        chosen()->name, [this](const std::string& text) { log_->setPlainText(toQt(text)); });
  });
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [this] {
    controller_.tiling().setDevice(chosen()->name);
    accept();
  });
}

void DevicesDialog::showEvent(QShowEvent* event) {
  QDialog::showEvent(event);
  if (table_->table().rows.empty()) list();
}

void DevicesDialog::list() {
  QString place = place_->text().trimmed();
  if (!place.isEmpty() && !place.contains("://")) place.prepend("ssh://");
  devices_.clear();
  table_->setTable({});
  log_->setPlainText(tr("Asking…"));
  controller_.runs().listDevices(
      place.toStdString(), [this](const Result<std::vector<DeviceStatus>>& found) {
        devices_ = found.value_or(std::vector<DeviceStatus>());
        table_->setTable(deviceTable(devices_));
        log_->setPlainText(found ? QString() : toQt(found.error().message));
      });
  enableButtons();
}

const DeviceStatus* DevicesDialog::chosen() const {
  return table_->currentRow() >= 0 ? &devices_[table_->currentRow()] : nullptr;
}

void DevicesDialog::enableButtons() {
  test_->setEnabled(chosen() != nullptr && !controller_.isMeasuring());
  use_->setEnabled(chosen() != nullptr && chosen()->problem.empty());
}

}  // namespace tilescope
