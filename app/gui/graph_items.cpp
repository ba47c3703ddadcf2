#include "gui/graph_items.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

#include "gui/widgets.h"

namespace tilescope {
namespace {

constexpr double kHighlightWidth = 3;
// Below this zoom, text cannot be read and would only slow the view down.
constexpr double kLegibleZoom = 0.4;

QPointF toQt(Point point) { return {point.x, point.y}; }

}  // namespace

NodeItem::NodeItem(const Controller& controller, NodeId node, const Box& box)
    : controller_(controller),
      node_(node),
      rect_(-box.width / 2, -box.height / 2, box.width, box.height) {
  setPos(toQt(box.center));
}

void NodeItem::setHighlighted(bool isHighlighted) {
  if (std::exchange(isHighlighted_, isHighlighted) != isHighlighted) update();
}

QRectF NodeItem::boundingRect() const { return rect_.marginsAdded(QMarginsF() + kHighlightWidth); }

void NodeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                     QWidget* /*widget*/) {
  const Analysis& analysis = *controller_.analysis();
  const NodeTimes& times = controller_.nodeTimes();
  const QColor ink("#1c2128");
  if (QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter->worldTransform()) <
      kLegibleZoom) {
    return painter->fillRect(
        rect_,
        isHighlighted_
            ? ink
            : QColor(times.empty() ? colorsOf(analysis.partition().placements[node_]).line
                                   : colorsOfTime(times.microseconds[node_] / times.longest).fill));
  }
  const NodeLook look = lookOf(analysis, node_, times);
  painter->setBrush(QColor(look.colors.fill));
  painter->setPen(isHighlighted_ ? QPen(ink, kHighlightWidth) : QPen(QColor(look.colors.line)));
  painter->drawRoundedRect(rect_, 5, 5);

  QFont font = painter->font();
  font.setPixelSize(11);
  const auto write = [&](int line, const std::string& text, const QColor& color,
                         Qt::Alignment side) {
    font.setBold(line == 0);
    painter->setFont(font);
    painter->setPen(color);
    const QRectF room(rect_.left() + 8, rect_.top() + 4 + 14 * line, rect_.width() - 16, 14);
    painter->drawText(room, side | Qt::AlignVCenter,
                      painter->fontMetrics().elidedText(tilescope::toQt(text), Qt::ElideRight,
                                                        static_cast<int>(room.width())));
  };
  write(0, look.title, ink, Qt::AlignLeft);
  write(0, look.badge, QColor(look.colors.line), Qt::AlignRight);
  write(1, look.subtitle, ink, Qt::AlignLeft);
  write(2, look.shape, QColor("#4d5560"), Qt::AlignLeft);
}

QGraphicsPathItem* makeArrowItem(const Arrow& arrow, bool isDashed) {
  const auto& curve = arrow.curve;
  QPainterPath path(toQt(curve.front()));
  for (size_t i = 1; i + 2 < curve.size(); i += 3)
    path.cubicTo(toQt(curve[i]), toQt(curve[i + 1]), toQt(curve[i + 2]));
  const QPointF tip = path.currentPosition();
  const double backwards = QLineF(tip, path.pointAtPercent(0.98)).angle();
  for (const double spread : {-25.0, 25.0}) {
    path.moveTo(tip);
    path.lineTo(tip + QLineF::fromPolar(7, backwards + spread).p2());
  }
  auto* item = new QGraphicsPathItem(path);
  // A cosmetic pen keeps long arrows cheap: their outline is never worked out.
  item->setPen(QPen(QColor("#79808a"), 0, isDashed ? Qt::DashLine : Qt::SolidLine));
  item->setZValue(-1);
  return item;
}

}  // namespace tilescope
