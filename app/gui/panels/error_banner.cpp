#include "gui/panels/error_banner.h"

#include <QToolButton>

#include "gui/state/tiling_controller.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

QWidget* makeErrorBanner(Controller& controller) {
  auto* banner = new QFrame;
  // See-through, so that it suits both themes.
  banner->setStyleSheet(
      ".QFrame { background: rgba(213, 58, 42, 45); border: 1px solid rgb(213, 58, 42) }");
  QLabel* text = plainLabel("Error");
  auto* dismiss = named(new QToolButton, "Dismiss");
  dismiss->setText("×");
  dismiss->setAutoRaise(true);
  auto* layout = new QHBoxLayout(banner);
  layout->setContentsMargins(8, 3, 3, 3);
  layout->addWidget(text, 1);
  layout->addWidget(dismiss, 0, Qt::AlignTop);
  banner->hide();

  QObject::connect(&controller, &Controller::failed, banner, [=](const QString& problem) {
    text->setText(problem);
    banner->show();
  });
  QObject::connect(dismiss, &QToolButton::clicked, banner, &QWidget::hide);
  for (const auto signal :
       {&Controller::analysisChanged, &Controller::selectionChanged, &Controller::saved}) {
    QObject::connect(&controller, signal, banner, &QWidget::hide);
  }
  QObject::connect(&controller.tiling(), &TilingController::edited, banner, &QWidget::hide);
  return banner;
}

}  // namespace tilescope
