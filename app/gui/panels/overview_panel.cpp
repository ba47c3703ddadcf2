#include "gui/panels/overview_panel.h"

#include "api/views.h"
#include "gui/state/overview_controller.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

OverviewPanel::OverviewPanel(Controller& controller)
    : controller_(controller),
      title_(named(headingLabel({}), "Model name")),
      share_(named(headingLabel({}), "Static share")),
      causes_(plainLabel("Main causes")),
      remedy_(plainLabel("Best remedy")),
      try_(named(new QPushButton(tr("Try the best remedy")), "Try the best remedy")),
      facts_(plainLabel("Model facts")),
      types_(new TableView("Operators", controller)) {
  QFont large = share_->font();
  large.setPointSizeF(1.3 * large.pointSizeF());
  share_->setFont(large);
  types_->fitToRows(INT_MAX);
  types_->fitToWidth();
  auto* layout = new QVBoxLayout(this);
  layout->setSpacing(10);
  for (QWidget* part :
       std::initializer_list<QWidget*>{title_, share_, causes_, remedy_, try_, facts_, types_})
    layout->addWidget(part);

  connect(try_, &QPushButton::clicked, this, [this] { controller_.overview().tryRemedy(0); });
  connect(&controller.overview(), &OverviewController::changed, this, &OverviewPanel::showModel);
  connect(&controller, &Controller::explanationChanged, this, &OverviewPanel::showRemedy);
  connect(&controller, &Controller::selectionChanged, this,
          [this] { setVisible(controller_.selection().empty()); });
  showModel();
}

void OverviewPanel::showModel() {
  showsGroup_ = false;
  const Overview& overview = controller_.overview().current();
  title_->setText(breakable(toQt(controller_.session().graphPath.filename().string())));
  share_->setText(toQt(overview.staticShare));
  facts_->setText(breakable(linesToQt(overview.facts)));
  types_->setTable(overview.types);
  showRemedy();
}

void OverviewPanel::showGroup(const QString& label, std::span<const NodeId> nodes) {
  if (nodes.empty()) return showsGroup_ ? showModel() : void();
  showsGroup_ = true;
  title_->setText(label);
  share_->setText(toQt(staticShareText(*controller_.analysis(), nodes)));
  facts_->clear();
  types_->setTable(typeTable(*controller_.analysis(), nodes));
  showRemedy();
}

void OverviewPanel::showRemedy() {
  constexpr size_t kMostCauses = 3;
  const Explanation& explanation = controller_.explanation();
  const Analysis* analysis = showsGroup_ ? nullptr : controller_.analysis();
  QStringList causes;
  for (size_t i = 0; analysis != nullptr && i < std::min(explanation.groups.size(), kMostCauses);
       ++i)
    causes << "• " + toQt(describe(explanation.groups[i].members, *analysis));
  if (!causes.empty()) causes.prepend(tr("Nodes are dynamic because"));
  if (analysis != nullptr && explanation.groups.size() > kMostCauses)
    causes << tr("and %1 more").arg(explanation.groups.size() - kMostCauses);
  causes_->setText(breakable(causes.join('\n')));
  causes_->setVisible(!causes.empty());
  const bool hasRemedy = analysis != nullptr && !explanation.remedies.empty() &&
                         !explanation.remedies.front().freed.empty();
  remedy_->setText(hasRemedy ? breakable(toQt(Message(
                                   "{}.", remedyText(*analysis, explanation.remedies.front()))))
                             : QString());
  remedy_->setVisible(hasRemedy);
  try_->setVisible(hasRemedy);
}

}  // namespace tilescope
