#include "gui/panels/inspector.h"

#include <QCheckBox>
#include <QPushButton>

#include "api/views.h"
#include "gui/state/tiling_controller.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

Inspector::Inspector(Controller& controller, const std::function<void()>& showTiling)
    : controller_(controller),
      title_(named(headingLabel({}), "Node")),
      placement_(plainLabel("Placement")),
      why_(plainLabel("Why dynamic")),
      ports_(new TableView("Ports", controller)),
      attributes_(new TableView("Attributes", controller)),
      forced_(named(new QCheckBox(tr("Force dynamic")), "Force dynamic")),
      onHost_(named(new QCheckBox(tr("Run on the host")), "Run on the host")),
      tile_(named(new QPushButton(tr("Tile and tune this node")), "Tile this node")) {
  ports_->fitToRows(40);
  attributes_->fitToRows(INT_MAX);
  attributes_->fitToWidth();
  why_->setAccessibleName(tr("Why dynamic?"));
  why_->setTextFormat(Qt::RichText);
  why_->setTextInteractionFlags(Qt::TextBrowserInteraction);
  auto* layout = new QVBoxLayout(this);
  for (QWidget* widget : std::initializer_list<QWidget*>{title_, placement_, why_, tile_, ports_})
    layout->addWidget(widget);
  layout->addLayout(rowOf({forced_, onHost_}));
  layout->addWidget(attributes_);

  const auto selectedPath = [this] {
    return controller_.analysis()->graph().pathOf(controller_.selectedNode());
  };
  connect(forced_, &QCheckBox::clicked, this, [=, this](bool on) {
    controller_.edit([&](Settings& settings) {
      settings.assumptions.forcedNodes.erase(selectedPath());
      if (on) settings.assumptions.forcedNodes.insert(selectedPath());
      return Status();
    });
  });
  connect(onHost_, &QCheckBox::clicked, this, [=, this](bool on) {
    controller_.edit([&](Settings& settings) {
      settings.assumptions.toggleHost(selectedPath(), on);
      return Status();
    });
  });
  connect(tile_, &QPushButton::clicked, this, showTiling);
  connect(&controller.tiling(), &TilingController::tilingChanged, this, [this] {
    tile_->setVisible(controller_.selectedNode() != kNone &&
                      (controller_.tiling().current() || controller_.tiling().freeTiling()));
  });
  connect(why_, &QLabel::linkActivated, this,
          [this](const QString& link) { controller_.select({link.toInt()}); });
  connect(&controller, &Controller::selectionChanged, this, &Inspector::refresh);
  connect(&controller, &Controller::analysisChanged, this, &Inspector::refresh);
  refresh();
}

void Inspector::showChain(const Table& chain) {
  constexpr size_t kMostLinks = 12;
  QString html = "<b>" + tr("Why dynamic?") + "</b>";
  for (const Table::Row& row :
       std::span(chain.rows).first(std::min(chain.rows.size(), kMostLinks))) {
    html += QString("<br><a href=\"%1\">%2</a>: %3")
                .arg(QString::number(row.nodes.front()), toQt(row.cells[0]).toHtmlEscaped(),
                     toQt(row.cells[1]).toHtmlEscaped());
  }
  if (chain.rows.size() > kMostLinks)
    html += "<br>" + tr("and %1 more").arg(chain.rows.size() - kMostLinks);
  why_->setText(html);
  why_->setVisible(!chain.rows.empty());
}

void Inspector::refresh() {
  const NodeId id = controller_.selectedNode();
  for (QWidget* widget : std::initializer_list<QWidget*>{placement_, forced_, onHost_})
    widget->setVisible(id != kNone);
  setVisible(!controller_.selection().empty());
  if (id == kNone) {
    const auto& selection = controller_.selection();
    title_->setText(tr("%1 nodes").arg(selection.size()));
    showChain({});
    constexpr size_t kMostListed = 2000;
    const std::vector<NodeId> listed(selection.begin(),
                                     selection.begin() + std::min(selection.size(), kMostListed));
    ports_->setTable(listed.empty() ? Table() : nodeTable(*controller_.analysis(), listed));
    attributes_->setTable({});
    return;
  }
  const Analysis& analysis = *controller_.analysis();
  const Node& node = analysis.graph().nodes[id];
  title_->setText(toQt(analysis.graph().pathOf(id)));
  placement_->setText(toQt(nodeSummary(analysis, id)));
  showChain(chainTable(analysis, controller_.explainSelectedNode()));
  ports_->setTable(portTable(analysis, id));
  attributes_->setTable(attributeTable(node));
  forced_->setChecked(
      analysis.settings().assumptions.forcedNodes.contains(analysis.graph().pathOf(id)));
  onHost_->setChecked(analysis.model().nodes[id].runsOnHost);
}

}  // namespace tilescope
