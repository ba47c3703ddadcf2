#include "gui/graph/graph_view.h"

#include <QApplication>
#include <QHelpEvent>
#include <QToolTip>
#include <cmath>

#include "base/text.h"
#include "graph/diff.h"
#include "gui/graph/minimap.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

constexpr double kLeastZoom = 0.01;
constexpr double kMostZoom = 4;
constexpr double kLeastOpeningZoom = 0.7;
constexpr double kMargin = 24;

}  // namespace

GraphView::GraphView(const char* name, Controller& controller, Navigator& navigator)
    : controller_(controller), navigator_(navigator), minimap_(new Minimap(*this)) {
  named(this, name);
  scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
  setScene(&scene_);
  setRenderHint(QPainter::Antialiasing);
  setDragMode(ScrollHandDrag);
  setTransformationAnchor(AnchorUnderMouse);
  setViewportUpdateMode(FullViewportUpdate);
  setAcceptDrops(false);
  connect(&navigator, &Navigator::pictureChanged, this, &GraphView::showPicture);
  connect(&navigator, &Navigator::stylesChanged, this, &GraphView::showStyles);
  connect(&navigator, &Navigator::tunableChanged, viewport(), qOverload<>(&QWidget::update));
  connect(&navigator, &Navigator::centred, this, [this](NodeId id) {
    if (const BoxItem* item = itemOf(id)) centerOn(item);
  });
  connect(&controller, &Controller::selectionChanged, this, &GraphView::followSelection);
  connect(&controller, &Controller::busyChanged, viewport(), qOverload<>(&QWidget::update));
}

const BoxItem* GraphView::itemOf(NodeId id) const {
  const Picture* picture = navigator_.picture();
  const auto box = picture != nullptr ? picture->boxOf(id) : std::nullopt;
  return box ? boxes_[*box] : nullptr;
}

void GraphView::showPicture() {
  if (!boxes_.empty() && !awaitsPlace_) {
    places_[placeKey_] = {transform().m11(), mapToScene(viewport()->rect().center())};
  }
  cursor_ = nullptr;
  boxes_.clear();
  arrows_.clear();
  shapes_.clear();
  outlines_ = {};
  scene_.clear();
  scene_.setSceneRect(0, 0, 1, 1);
  viewport()->update();
  const Picture* picture = navigator_.picture();
  if (picture == nullptr) return minimap_->invalidate();

  const Diagram& diagram = picture->diagram;
  scene_.setSceneRect(
      QRectF(diagram.left, 0, diagram.width, diagram.height).marginsAdded(QMarginsF() + kMargin));
  for (size_t i = 0; i < diagram.arrows.size(); ++i) {
    scene_.addItem(
        arrows_.emplace_back(new ArrowItem(diagram.arrows[i], picture->links[i].tensor == kNone)));
  }
  for (size_t i = 0; i < diagram.boxes.size(); ++i)
    scene_.addItem(boxes_.emplace_back(new BoxItem(navigator_, i)));
  // On the way up, the cursor is on the group that was left.
  const Outline& outline = *picture->outline;
  if (const GroupId left = outline.follow(std::exchange(lastPath_, navigator_.path()));
      left != picture->group && outline[left].parent == picture->group) {
    cursor_ = itemOf(outline.nodesOf({kNone, left}).front());
  }
  const GroupId toggled = std::exchange(toggled_, kNone);
  for (const BoxItem* box : boxes_) {
    if (toggled != kNone && box->box().item.group == toggled) cursor_ = box;
  }
  // The same whichever groups are open in place.
  placeKey_ = join(navigator_.path(), "\n") + " " +
              std::to_string(outline[picture->group].items.size()) + " " +
              std::to_string(outline.nodesOf({kNone, picture->group}).size());
  showStyles();
  showSelection();
  takePlace();
}

void GraphView::takePlace() {
  // A view that has not been shown does not know its size.
  awaitsPlace_ = !isVisible();
  if (boxes_.empty()) return;
  if (const auto place = places_.find(placeKey_); place != places_.end()) {
    setTransform(QTransform::fromScale(place->second.zoom, place->second.zoom));
    centerOn(place->second.centre);
  } else if (zoomToFit(); transform().m11() < kLeastOpeningZoom) {
    setTransform(QTransform::fromScale(kLeastOpeningZoom, kLeastOpeningZoom));
    centerOn(std::ranges::min(boxes_, {}, &BoxItem::y));
  }
  const NodeId selected = navigator_.showsOpenGraph() ? controller_.selectedNode() : kNone;
  const BoxItem* wanted = cursor_ != nullptr || selected == kNone ? cursor_ : itemOf(selected);
  if (wanted != nullptr && !viewport()->rect().contains(mapFromScene(wanted->handle().center())))
    centerOn(wanted->handle().center());
  minimap_->follow();
}

void GraphView::showStyles() {
  outlines_ = ClusterOutlines(navigator_);
  showShapes();
}

/// Once for each tensor, wherever along its arrow there is room.
void GraphView::showShapes() {
  for (ShapeItem* shape : std::exchange(shapes_, {})) delete shape;
  if (navigator_.picture() == nullptr) return;
  // By their tops, so that only near ones are looked at.
  constexpr double kTallest = 100;
  std::multimap<double, QRectF> taken;
  for (const BoxItem* box : boxes_)
    taken.emplace(box->handle().top(), box->handle().adjusted(6, 6, -6, -6));
  std::set<TensorId> labelled = {kNone};
  for (size_t i = 0; i < arrows_.size(); ++i) {
    const Picture::Link& link = navigator_.picture()->links[i];
    if (navigator_.picture()->diagram.arrows[i].isFree || labelled.contains(link.tensor)) continue;
    auto shape = std::make_unique<ShapeItem>(*navigator_.analysis(), navigator_.brief(), link);
    for (const double along : {0.45, 0.25, 0.7}) {
      shape->setPos(arrows_[i]->curve().pointAtPercent(along) + QPointF(4, 0));
      const QRectF room = shape->sceneBoundingRect();
      if (room.right() > scene_.sceneRect().right()) shape->moveBy(-room.width() - 8, 0);
      const auto overlaps = [&](const auto& other) {
        return other.second.intersects(shape->sceneBoundingRect());
      };
      if (std::any_of(taken.lower_bound(room.top() - kTallest), taken.upper_bound(room.bottom()),
                      overlaps))
        continue;
      taken.emplace(room.top(), shape->sceneBoundingRect());
      labelled.insert(link.tensor);
      scene_.addItem(shapes_.emplace_back(shape.release()));
      break;
    }
  }
  minimap_->invalidate();
  viewport()->update();
}

void GraphView::showSelection() {
  using enum BoxItem::Emphasis;
  std::vector<bool> isSelected(boxes_.size());
  const bool shares = navigator_.showsOpenGraph();
  for (size_t i = 0; shares && i < controller_.selection().size(); ++i) {
    if (const BoxItem* item = itemOf(controller_.selection()[i])) isSelected[item->index()] = true;
  }
  const bool isMany = shares && controller_.selection().size() > 2;
  for (BoxItem* box : boxes_) {
    box->setEmphasis(isSelected[box->index()] ? Selected : isMany ? Dimmed : Plain, box == cursor_);
  }
  for (size_t i = 0; i < arrows_.size(); ++i) {
    const Arrow& arrow = navigator_.picture()->diagram.arrows[i];
    const auto isMarked = [&](size_t box) { return isSelected[box] || boxes_[box] == cursor_; };
    arrows_[i]->setEmphasised(isMany ? isSelected[arrow.from] && isSelected[arrow.to]
                                     : isMarked(arrow.from) || isMarked(arrow.to));
  }
  minimap_->invalidate();
}

void GraphView::followSelection() {
  const NodeId selected = controller_.selectedNode();
  if (cursor_ != nullptr && selected != kNone && cursor_->box().item.node != selected)
    cursor_ = nullptr;
  showSelection();
  const BoxItem* first = nullptr;
  for (const BoxItem* box : boxes_) {
    if (box->emphasis() != BoxItem::Emphasis::Selected) continue;
    if (viewport()->rect().contains(mapFromScene(box->pos()))) return;
    if (first == nullptr) first = box;
  }
  if (first != nullptr) centerOn(first);
}

void GraphView::setCursorTo(const BoxItem* item, bool addsToSelection) {
  cursor_ = item;
  setAccessibleDescription(item != nullptr ? descriptionOf(*item) : QString());
  // A group leaves the selection alone, so that a trace can be followed into it.
  const bool isNode =
      item != nullptr && item->box().item.node != kNone && item->box().outside == kNone;
  if (navigator_.showsOpenGraph() && (isNode || item == nullptr)) {
    std::vector<NodeId> nodes = addsToSelection ? controller_.selection() : std::vector<NodeId>();
    if (isNode && std::erase(nodes, item->box().item.node) == 0)
      nodes.push_back(item->box().item.node);
    controller_.select(std::move(nodes));
  }
  const bool isGroup = item != nullptr && !isNode && item->box().outside == kNone;
  emit groupChosen(isGroup ? toQt(navigator_.styles()[item->index()].title) : QString(),
                   isGroup ? navigator_.picture()->outline->nodesOf(item->box().item)
                           : std::span<const NodeId>());
  showSelection();
}

void GraphView::moveCursor(QPointF direction) {
  const NodeId selected = navigator_.showsOpenGraph() ? controller_.selectedNode() : kNone;
  const BoxItem* from = cursor_ == nullptr && selected != kNone ? itemOf(selected) : cursor_;
  const auto costOf = [&](const BoxItem* box) -> double {
    if (from == nullptr) return box->y();
    const QPointF step = box->handle().center() - from->handle().center();
    const double ahead = QPointF::dotProduct(step, direction);
    const double aside = (step - ahead * direction).manhattanLength();
    return ahead < 1 ? INFINITY : direction.x() != 0 ? ahead + 8 * aside : 4 * ahead + aside;
  };
  const auto nearest = std::ranges::min_element(boxes_, {}, costOf);
  if (nearest == boxes_.end() || !std::isfinite(costOf(*nearest))) return;
  setCursorTo(*nearest);
  ensureVisible((*nearest)->handle());
}

void GraphView::activate(const BoxItem* item, bool entersGroup) {
  if (item == nullptr) return;
  const Picture::Box box = item->box();
  if (box.outside != kNone) {
    if (navigator_.showsOpenGraph()) controller_.select({box.outside});
    navigator_.reveal(box.outside);
  } else if (box.item.group != kNone && !entersGroup) {
    navigator_.toggle(toggled_ = box.item.group);
  } else if (box.item.group != kNone) {
    navigator_.open(navigator_.picture()->outline->pathOf(box.item.group));
  }
}

void GraphView::zoomBy(double factor) {
  const double now = transform().m11();
  factor = std::clamp(now * factor, kLeastZoom, kMostZoom) / now;
  scale(factor, factor);
  minimap_->follow();
}

void GraphView::zoomToFit() {
  const QSizeF room = maximumViewportSize() - QSize(4, 4);
  const double zoom =
      std::min({1.0, room.width() / sceneRect().width(), room.height() / sceneRect().height()});
  setTransform(QTransform::fromScale(zoom, zoom));
  minimap_->follow();
}

void GraphView::wheelEvent(QWheelEvent* event) {
  zoomBy(std::pow(1.0015, event->angleDelta().y()));
}

const BoxItem* GraphView::boxAt(QPoint position) const {
  const auto found = std::ranges::find_if(boxes_, [at = mapToScene(position)](const BoxItem* box) {
    return box->handle().contains(at);
  });
  return found != boxes_.end() ? *found : nullptr;
}

void GraphView::mousePressEvent(QMouseEvent* event) {
  pressedAt_ = event->pos();
  if (event->button() == Qt::BackButton) return navigator_.goUp();
  if (event->button() == Qt::RightButton && boxAt(pressedAt_) != nullptr)
    return setCursorTo(boxAt(pressedAt_));
  QGraphicsView::mousePressEvent(event);
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
  QGraphicsView::mouseReleaseEvent(event);
  if (event->button() == Qt::LeftButton &&
      (event->pos() - pressedAt_).manhattanLength() < QApplication::startDragDistance()) {
    setCursorTo(boxAt(event->pos()), event->modifiers().testFlag(Qt::ControlModifier));
  }
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
  // The release that follows may fall on the next picture.
  pressedAt_ = {-1000, -1000};
  activate(boxAt(event->pos()), event->modifiers().testFlag(Qt::ShiftModifier));
}

void GraphView::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Left: return moveCursor({-1, 0});
    case Qt::Key_Right: return moveCursor({1, 0});
    case Qt::Key_Up: return moveCursor({0, -1});
    case Qt::Key_Down: return moveCursor({0, 1});
    case Qt::Key_Enter:
    case Qt::Key_Return: return activate(cursor_, /*entersGroup=*/true);
    case Qt::Key_Space: return activate(cursor_, /*entersGroup=*/false);
    case Qt::Key_Backspace: return navigator_.goUp();
    case Qt::Key_Escape: return setCursorTo(nullptr);
    default: QGraphicsView::keyPressEvent(event);
  }
}

void GraphView::resizeEvent(QResizeEvent* event) {
  QGraphicsView::resizeEvent(event);
  minimap_->follow();
}

void GraphView::changeEvent(QEvent* event) {
  QGraphicsView::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) minimap_->invalidate();
}

void GraphView::scrollContentsBy(int dx, int dy) {
  QGraphicsView::scrollContentsBy(dx, dy);
  minimap_->update();
}

QString GraphView::descriptionOf(const BoxItem& item) const {
  const Analysis& analysis = *navigator_.analysis();
  const Picture::Box& box = item.box();
  if (box.outside != kNone) {
    return tr("%1, outside this group. Double-click to go there.")
        .arg(toQt(analysis.graph().pathOf(box.outside)));
  }
  if (const NodeId id = box.item.node; id != kNone) {
    return toQt(analysis.graph().pathOf(id) + "\n" +
                outputsText(analysis.graph(), analysis.shapes(), id));
  }
  const NodeStyle& style = navigator_.styles()[item.index()];
  return toQt((*navigator_.picture()->outline)[box.item.group].label + "\n" + style.subtitle +
              "\n" + style.detail + "\n") +
         tr("A double click opens or closes it in place. With Shift, it goes inside.");
}

bool GraphView::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Show && awaitsPlace_)
    QMetaObject::invokeMethod(this, &GraphView::takePlace, Qt::QueuedConnection);
  if (event->type() != QEvent::ToolTip) return QGraphicsView::viewportEvent(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const BoxItem* item = boxAt(help->pos());
  QToolTip::showText(help->globalPos(),
                     item != nullptr ? plainToolTip(descriptionOf(*item)) : QString(), this);
  return true;
}

void GraphView::drawBackground(QPainter* painter, const QRectF& rect) {
  // From further away, the boxes are solid and show the clusters themselves.
  constexpr double kLeastOutlinedZoom = 0.4;
  if (transform().m11() < kLeastOutlinedZoom) return;
  painter->save();
  outlines_.paint(*painter, rect, palette());
  painter->restore();
}

void GraphView::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
  if (navigator_.picture() != nullptr || !navigator_.analysis()) return;
  painter->resetTransform();
  painter->setPen(palette().color(QPalette::PlaceholderText));
  painter->drawText(viewport()->rect(), Qt::AlignCenter,
                    navigator_.isBusy()
                        ? tr("Laying out…")
                        : tr("There is no layout. View → Whole graph tries again."));
}

}  // namespace tilescope
