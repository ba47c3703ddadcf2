#include "gui/graph/graph_pane.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QToolButton>
#include <QVBoxLayout>

#include "base/text.h"
#include "gui/panels/cut_strip_view.h"
#include "gui/widgets/theme.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

GraphPane::GraphPane(const char* name, Controller& controller, Navigator& navigator,
                     bool hasChoices)
    : navigator_(navigator),
      view_(new GraphView(name, controller, navigator)),
      crumbs_(plainLabel(name + QString(" breadcrumbs"))),
      legend_(plainLabel(name + QString(" legend"))) {
  for (QLabel* label : {crumbs_, legend_}) label->setTextFormat(Qt::RichText);
  crumbs_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
  crumbs_->setAccessibleName(tr("Place in the graph"));
  legend_->setTextInteractionFlags(Qt::NoTextInteraction);
  auto* up = named(new QToolButton, "Up");
  up->setIcon(iconNamed("up"));
  up->setAutoRaise(true);
  up->setToolTip(tr("Go up (Backspace)"));
  up->setEnabled(false);

  auto* top = new QHBoxLayout;
  top->addWidget(up);
  top->addWidget(crumbs_, 1);
  if (hasChoices) top->addLayout(makeChoices());
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->setSpacing(3);
  if (hasChoices) layout->addWidget(makeCutStrip("Cut strip", controller));
  layout->addLayout(top);
  layout->addWidget(view_, 1);
  layout->addWidget(legend_);

  connect(up, &QToolButton::clicked, &navigator, &Navigator::goUp);
  connect(crumbs_, &QLabel::linkActivated, this, [this](const QString& depth) {
    if (depth.toInt() < 0) return navigator_.focusOn(std::nullopt);
    navigator_.open({navigator_.path().begin(), navigator_.path().begin() + depth.toInt()});
  });
  connect(&navigator, &Navigator::pictureChanged, this, [this, up] {
    up->setEnabled(!navigator_.path().empty());
    showPlace();
    showLegend();
  });
  connect(&navigator, &Navigator::stylesChanged, this, &GraphPane::showLegend);
}

QLayout* GraphPane::makeChoices() {
  auto* grouping = named(new QComboBox, "Group by");
  grouping->addItems({tr("By name"), tr("By cluster"), tr("Flat")});
  grouping->setToolTip(tr("How nodes are grouped"));
  auto* colours = named(new QComboBox, "Colour by");
  colours->addItems({tr("Cluster"), tr("Root cause"), tr("Engine"), tr("Time")});
  colours->setToolTip(tr("What the colours show"));
  auto* all = named(new QCheckBox(tr("Constants")), "Constants");
  all->setToolTip(tr("Also show constants and shape arithmetic"));

  connect(grouping, &QComboBox::activated, this,
          [this](int index) { navigator_.setGrouping(static_cast<Grouping>(index)); });
  connect(colours, &QComboBox::activated, this,
          [this](int index) { navigator_.setColourBy(static_cast<ColourBy>(index)); });
  connect(all, &QCheckBox::clicked, &navigator_, &Navigator::setShowsAll);
  for (const auto signal : {&Navigator::pictureChanged, &Navigator::stylesChanged}) {
    connect(&navigator_, signal, this, [=, this] {
      grouping->setCurrentIndex(static_cast<int>(navigator_.grouping()));
      colours->setCurrentIndex(static_cast<int>(navigator_.colourBy()));
      all->setChecked(navigator_.showsAll());
    });
  }
  return rowOf({new QLabel(tr("Group")), grouping, new QLabel(tr("Colour")), colours, all});
}

void GraphPane::showPlace() {
  QStringList labels = {navigator_.isFocused() ? tr("Focus") : tr("Whole graph")};
  for (const std::string& label : navigator_.path()) labels << toQt(label).toHtmlEscaped();
  const QString link = R"(<a href="%1">%2</a>)";
  for (qsizetype depth = 0; depth + 1 < labels.size(); ++depth)
    labels[depth] = link.arg(QString::number(depth), labels[depth]);
  labels.back() = "<b>" + labels.back() + "</b>";
  if (navigator_.isFocused()) labels.prepend(link.arg("-1", tr("Whole graph")));
  crumbs_->setText(labels.join(" › "));
}

void GraphPane::showLegend() {
  if (navigator_.picture() == nullptr) return legend_->clear();
  QStringList keys;
  for (const Colouring::Key& key : navigator_.colouring().legend) {
    const Paint paint(key.colours, palette());
    keys << QString(R"(<b style="background:%1;color:%2">&nbsp;%3&nbsp;</b>&nbsp;%4)")
                .arg(paint.fill.name(), paint.line.name(),
                     key.badge.empty() ? "□" : toQt(key.badge),
                     toQt(key.meaning).toHtmlEscaped().replace(' ', "&nbsp;"));
  }
  if (navigator_.colourBy() == ColourBy::Time && keys.size() == 1)
    keys << tr("Import a profile on the Profile tab.");
  const auto& links = navigator_.picture()->links;
  if (std::ranges::count(links, kNone, &Picture::Link::tensor) > 0) keys << tr("╌ order only");
  if (navigator_.showsOpenGraph()) keys << tr("⚙ tunable");
  if (const int64_t hidden = countHidden(*navigator_.analysis(), *navigator_.picture()->outline);
      hidden > 0 && !navigator_.isFocused())
    keys << tr("Hidden shape arithmetic: %1").arg(hidden).replace(' ', "&nbsp;");
  if (const auto& key = navigator_.brief().key(); !key.empty())
    keys << toQt(listText(key, 6))
                .toHtmlEscaped()
                .replace(" = ", "&nbsp;=&nbsp;")
                .replace('.', ".&#8288;");
  if (std::ranges::any_of(navigator_.moved(), std::identity())) keys << tr("◆ moved");
  legend_->setText(keys.join(" &nbsp; "));
}

void GraphPane::changeEvent(QEvent* event) {
  if (event->type() != QEvent::PaletteChange) return;
  showPlace();
  showLegend();
}

}  // namespace tilescope
