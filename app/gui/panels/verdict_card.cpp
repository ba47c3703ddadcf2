#include "gui/panels/verdict_card.h"

#include <QPainter>

#include "api/views.h"
#include "gui/state/run_controller.h"
#include "gui/state/tiling_controller.h"
#include "gui/widgets/source_view.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

VerdictCard::VerdictCard(Controller& controller)
    : controller_(controller),
      headline_(headingLabel({})),
      details_(plainLabel("Verdict details")),
      advice_(plainLabel("Advice")),
      source_(new SourceView("Source of the verdict")) {
  named(this, "Verdict card");
  headline_->setObjectName("Verdict");
  advice_->setTextFormat(Qt::RichText);
  advice_->setTextInteractionFlags(Qt::TextBrowserInteraction);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(14, 8, 8, 8);
  for (QWidget* part : std::initializer_list<QWidget*>{headline_, details_, advice_, source_})
    layout->addWidget(part);

  connect(advice_, &QLabel::linkActivated, this, [this](const QString& number) {
    const KernelRun& run = *controller_.runs().runOfPresentTiling();
    const timeline::Advice& advice = run.trial.outcome.estimate->advice[number.toInt()];
    source_->setSource(api::findSourceLine(run.op, advice.file, advice.line));
  });
  connect(&controller.runs(), &RunController::lastRunChanged, this, &VerdictCard::refresh);
  connect(&controller.tiling(), &TilingController::tilingChanged, this, &VerdictCard::refresh);
  hide();
}

void VerdictCard::refresh() {
  const KernelRun* run = controller_.runs().runOfPresentTiling();
  setVisible(run != nullptr);
  if (run == nullptr) return;
  const Outcome& outcome = run->trial.outcome;
  hasPassed_ = outcome.verdict == Verdict::Ok;
  headline_->setText(toQt(verdictHeadline(run->trial)));
  QStringList lines;
  for (const Message& line : controller_.runs().describe(*run)) lines << toQt(line);
  details_->setText(lines.join('\n'));
  details_->setVisible(!lines.empty());
  showAdvice(outcome.estimate ? outcome.estimate->advice : std::vector<timeline::Advice>());
  source_->setSource(api::findFaultyLine(run->op, outcome), /*isFaulty=*/true);
  update();
}

void VerdictCard::showAdvice(const std::vector<timeline::Advice>& advice) {
  QString items;
  for (size_t i = 0; i < advice.size(); ++i) {
    QString where = toQt(advice[i].where()).toHtmlEscaped();
    if (advice[i].line > 0) where = QString("<a href='%1'>").arg(i) + where + "</a>";
    items += "<li><b>" + tr("Could save %1.").arg(toQt(percentText(advice[i].gainShare))) +
             "</b> " + toQt(advice[i].text()).toHtmlEscaped() +
             (where.isEmpty() ? "" : " (" + where + ")") + "</li>";
  }
  advice_->setText("<ol style='margin-left: 20px; -qt-list-indent: 0'>" + items + "</ol>");
  advice_->setVisible(!advice.empty());
}

void VerdictCard::paintEvent(QPaintEvent* /*event*/) {
  constexpr int kStripe = 5;
  QColor colour(colourOf(hasPassed_ ? Drawing::Tone::Green : Drawing::Tone::Alert, 1));
  QPainter painter(this);
  painter.fillRect(0, 0, kStripe, height(), colour);
  colour.setAlpha(hasPassed_ ? 18 : 36);
  painter.fillRect(rect(), colour);
}

}  // namespace tilescope
