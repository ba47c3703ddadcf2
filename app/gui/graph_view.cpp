#include "gui/graph_view.h"

#include <QApplication>
#include <QToolTip>
#include <QWheelEvent>
#include <algorithm>
#include <cmath>

#include "graph/diff.h"
#include "gui/widgets.h"

namespace tilescope {
namespace {

constexpr double kLeastZoom = 0.002;
constexpr double kMostZoom = 4;
constexpr double kLeastOpeningZoom = 0.55;
constexpr double kMargin = 24;

}  // namespace

GraphView::GraphView(Controller& controller) : controller_(controller) {
  named(this, "Graph");
  setScene(&scene_);
  setBackgroundBrush(Qt::white);
  setRenderHint(QPainter::Antialiasing);
  setDragMode(ScrollHandDrag);
  setTransformationAnchor(AnchorUnderMouse);
  setViewportUpdateMode(FullViewportUpdate);
  connect(&controller, &Controller::pictureChanged, this, &GraphView::showPicture);
  connect(&controller, &Controller::selectionChanged, this, &GraphView::showSelection);
  for (const auto signal : {&Controller::analysisChanged, &Controller::nodeTimesChanged}) {
    connect(&controller, signal, viewport(), qOverload<>(&QWidget::update));
  }
}

const NodeItem* GraphView::itemOf(NodeId id) const {
  const auto found = items_.find(id);
  return found != items_.end() ? found->second : nullptr;
}

void GraphView::showPicture() {
  items_.clear();
  scene_.clear();
  viewport()->update();
  if (!controller_.picture()) return;
  const Picture& picture = *controller_.picture();
  const Diagram& diagram = picture.diagram;
  scene_.setSceneRect(
      QRectF(0, 0, diagram.width, diagram.height).marginsAdded(QMarginsF() + kMargin));
  for (size_t i = 0; i < diagram.arrows.size(); ++i)
    scene_.addItem(makeArrowItem(diagram.arrows[i], picture.isDashed[i]));
  for (size_t i = 0; i < diagram.boxes.size(); ++i) {
    scene_.addItem(items_[picture.nodes[i]] =
                       new NodeItem(controller_, picture.nodes[i], diagram.boxes[i]));
  }
  zoomToFit();
  if (transform().m11() < kLeastOpeningZoom) {
    setTransform(QTransform::fromScale(kLeastOpeningZoom, kLeastOpeningZoom));
    centerOn(diagram.boxes.front().center.x, diagram.boxes.front().center.y);
  }
  showSelection();
}

void GraphView::showSelection() {
  for (const auto& [id, item] : items_) item->setHighlighted(false);
  const NodeItem* first = nullptr;
  bool isAnyVisible = false;
  for (const NodeId id : controller_.selection()) {
    const auto found = items_.find(id);
    if (found == items_.end()) continue;
    found->second->setHighlighted(true);
    if (first == nullptr) first = found->second;
    isAnyVisible |= viewport()->rect().contains(mapFromScene(found->second->pos()));
  }
  if (first != nullptr && !isAnyVisible) centerOn(first);
}

void GraphView::zoomBy(double factor) {
  const double now = transform().m11();
  factor = std::clamp(now * factor, kLeastZoom, kMostZoom) / now;
  scale(factor, factor);
}

void GraphView::zoomToFit() {
  fitInView(scene_.sceneRect(), Qt::KeepAspectRatio);
  if (transform().m11() > 1) resetTransform();
}

void GraphView::wheelEvent(QWheelEvent* event) {
  zoomBy(std::pow(1.0015, event->angleDelta().y()));
}

const NodeItem* GraphView::nodeAt(QPoint position) const {
  for (QGraphicsItem* item : items(QRect(position, QSize(1, 1)), Qt::IntersectsItemBoundingRect)) {
    if (const auto* node = qgraphicsitem_cast<NodeItem*>(item)) return node;
  }
  return nullptr;
}

void GraphView::mousePressEvent(QMouseEvent* event) {
  pressedAt_ = event->pos();
  QGraphicsView::mousePressEvent(event);
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
  QGraphicsView::mouseReleaseEvent(event);
  if (event->button() != Qt::LeftButton ||
      (event->pos() - pressedAt_).manhattanLength() >= QApplication::startDragDistance())
    return;
  std::vector<NodeId> nodes;
  if (event->modifiers().testFlag(Qt::ControlModifier)) nodes = controller_.selection();
  const NodeItem* item = nodeAt(event->pos());
  if (item != nullptr && std::erase(nodes, item->node()) == 0) nodes.push_back(item->node());
  controller_.select(std::move(nodes));
}

bool GraphView::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QGraphicsView::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  QString text;
  if (const NodeItem* item = nodeAt(help->pos())) {
    const Analysis& analysis = *controller_.analysis();
    text = plainToolTip(toQt(analysis.graph().pathOf(item->node()) + "\n" +
                             outputsText(analysis.graph(), analysis.shapes(), item->node())));
  }
  QToolTip::showText(help->globalPos(), text, this);
  return true;
}

void GraphView::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
  painter->resetTransform();
  painter->setPen(QColor("#4d5560"));
  if (!controller_.picture()) {
    return painter->drawText(viewport()->rect(), Qt::AlignCenter,
                             controller_.analysis() == nullptr
                                 ? tr("Open an ONNX model, a GE dump or a session.")
                                 : tr("The graph is not laid out yet."));
  }
  QRect key(8, viewport()->height() - 28, 0, 20);
  std::vector keys = {std::pair(colorsOf(Placement::Static), tr("S static")),
                      std::pair(colorsOf(Placement::Dynamic), tr("D dynamic"))};
  if (const NodeTimes& times = controller_.nodeTimes(); !times.empty()) {
    keys = {{colorsOfTime(0), tr("no row")},
            {colorsOfTime(0.01), tr("short")},
            {colorsOfTime(1), tr("up to %1 µs, imported").arg(times.longest, 0, 'f', 1)}};
  }
  for (const auto& [colors, text] : keys) {
    key.setWidth(fontMetrics().horizontalAdvance(text) + 16);
    painter->setBrush(QColor(colors.fill));
    painter->setPen(QColor(colors.line));
    painter->drawRoundedRect(key, 4, 4);
    painter->drawText(key, Qt::AlignCenter, text);
    key.moveLeft(key.right() + 8);
  }
}

}  // namespace tilescope
