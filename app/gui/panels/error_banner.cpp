#include "gui/panels/error_banner.h"

#include <QCoreApplication>
#include <QPushButton>
#include <QToolButton>

#include "gui/state/tiling_controller.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

class ErrorBanner final : public QFrame {
  Q_DECLARE_TR_FUNCTIONS(ErrorBanner)

 public:
  ErrorBanner(Controller& controller, const std::function<void()>& showGraph)
      : controller_(controller) {
    // See-through, so that it suits both themes.
    setStyleSheet(
        ".QFrame { background: rgba(213, 58, 42, 45); border: 1px solid rgb(213, 58, 42) }");
    auto* dismiss = named(new QToolButton, "Dismiss");
    dismiss->setText("×");
    dismiss->setAutoRaise(true);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 3, 3, 3);
    layout->addWidget(text_, 1);
    for (QWidget* button : std::initializer_list<QWidget*>{node_, nearest_, dismiss})
      layout->addWidget(button, 0, Qt::AlignTop);
    hide();

    connect(&controller, &Controller::failed, this, &ErrorBanner::showProblem);
    connect(&controller, &Controller::sizeRefused, this, &ErrorBanner::showWaysOut);
    connect(node_, &QPushButton::clicked, this, [this, showGraph] {
      showGraph();
      if (const auto& refused = controller_.refusedSize()) controller_.select({refused->node});
    });
    connect(nearest_, &QPushButton::clicked, &controller, &Controller::tryNearestSize);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    for (const auto signal : {&Controller::analysisChanged, &Controller::saved})
      connect(&controller, signal, this, &QWidget::hide);
    connect(&controller, &Controller::selectionChanged, this, [this] {
      const auto& refused = controller_.refusedSize();
      if (!refused || refused->node != controller_.selectedNode()) hide();
    });
    connect(&controller.tiling(), &TilingController::edited, this, &QWidget::hide);
  }

 private:
  void showProblem(const QString& problem) {
    text_->setText(problem);
    node_->hide();
    nearest_->hide();
    show();
  }

  void showWaysOut() {
    const std::optional<int64_t>& nearest = controller_.refusedSize()->nearest;
    node_->show();
    nearest_->setVisible(nearest.has_value());
    nearest_->setText(tr("Try %1").arg(nearest.value_or(0)));
  }

  Controller& controller_;
  QLabel* text_ = plainLabel("Error");
  QPushButton* node_ = named(new QPushButton(tr("Show the node")), "Show the node");
  QPushButton* nearest_ = named(new QPushButton, "Try the nearest size");
};

}  // namespace

QWidget* makeErrorBanner(Controller& controller, const std::function<void()>& showGraph) {
  return new ErrorBanner(controller, showGraph);
}

}  // namespace tilescope
