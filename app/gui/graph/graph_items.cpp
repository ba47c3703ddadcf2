#include "gui/graph/graph_items.h"

#include <QApplication>
#include <QPainter>
#include <QStyleOptionGraphicsItem>

#include "draw/frames.h"
#include "gui/widgets/theme.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

constexpr double kRing = 7;
// From these zooms on, a box shows its title, and then all its lines and the shapes on its edges.
constexpr double kTitleZoom = 0.25;
constexpr double kDetailZoom = 0.6;

QPointF pointOf(Point point) { return {point.x, point.y}; }

double zoomOf(const QPainter& painter) {
  return QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter.worldTransform());
}

QFont fontOf(int pixels, bool isBold) {
  QFont font = QApplication::font();
  font.setPixelSize(pixels);
  font.setBold(isBold);
  return font;
}

/// Returns the width that it took.
double write(QPainter& painter, const QRectF& room, const QString& text, const QColor& colour,
             Qt::Alignment side = Qt::AlignLeft) {
  const QFontMetricsF metrics(painter.font());
  const QString shown = metrics.elidedText(text, Qt::ElideMiddle, room.width());
  painter.setPen(colour);
  painter.drawText(room, side | Qt::AlignVCenter | Qt::TextDontClip | Qt::TextSingleLine, shown);
  return metrics.horizontalAdvance(shown);
}

/// For numbers, which are made narrower rather than cut.
void writeWhole(QPainter& painter, const QRectF& room, const QString& text, const QColor& colour) {
  const double width = QFontMetricsF(painter.font()).horizontalAdvance(text);
  painter.save();
  painter.translate(room.topLeft());
  painter.scale(std::min(1.0, room.width() / std::max(width, 1.0)), 1);
  write(painter, {0, 0, width + 1, room.height()}, text, colour);
  painter.restore();
}

}  // namespace

BoxItem::BoxItem(const Navigator& navigator, size_t index) : navigator_(navigator), index_(index) {
  const Box& place = navigator.picture()->diagram.boxes[index];
  rect_ = {-place.width / 2, -place.height / 2, place.width, place.height};
  setPos(pointOf(place.center));
  if (box().firstInside) setZValue(-3);
}

QRectF BoxItem::handle() const {
  if (!box().firstInside) return sceneBoundingRect();
  return {pos() + rect_.topLeft(), QSizeF(rect_.width(), kFrameHeader)};
}

void BoxItem::setEmphasis(Emphasis emphasis, bool hasCursor) {
  emphasis_ = emphasis;
  hasCursor_ = hasCursor;
  setOpacity(emphasis == Emphasis::Dimmed ? 0.4 : 1);
  update();
}

QRectF BoxItem::boundingRect() const { return rect_.marginsAdded(QMarginsF() + kRing + 2); }

void BoxItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                    QWidget* /*widget*/) {
  const QPalette palette = QApplication::palette();
  const NodeStyle& style = navigator_.styles()[index_];
  const Paint paint(style.colours, palette);
  const QColor ink = palette.color(QPalette::Text);
  const double zoom = zoomOf(*painter);
  const bool isSelected = emphasis_ == Emphasis::Selected;
  const bool hasMoved = navigator_.moved()[index_] > 0;
  if (box().firstInside) return paintFrame(*painter, palette, zoom);
  if (zoom < kTitleZoom && style.shares.empty()) {
    if (hasMoved) painter->fillRect(boundingRect(), ink);
    return painter->fillRect(rect_, isSelected ? ink : paint.line);
  }
  painter->setBrush(paint.fill);
  painter->setPen(paint.line);
  if (box().item.group != kNone && box().outside == kNone) {
    // Sheets behind it say that there is more inside.
    const bool isStack = (*navigator_.picture()->outline)[box().item.group].repeats > 0;
    for (int sheet = isStack ? 2 : 1; sheet > 0; --sheet) {
      painter->drawRoundedRect(rect_.translated(3.5 * sheet, 3.5 * sheet), 5, 5);
    }
  }
  if (box().outside != kNone) painter->setPen(QPen(paint.line, 1, Qt::DashLine));
  if (isSelected) painter->setPen(QPen(ink, 3));
  painter->drawRoundedRect(rect_, 5, 5);
  if (style.stripe != nullptr) {
    painter->fillRect(QRectF(rect_.left() + 1, rect_.top() + 3, 4, rect_.height() - 6),
                      QColor(style.stripe).lighter(isDark(palette) ? 140 : 100));
  }
  paintShares(*painter, palette);
  paintText(*painter, palette, paint.line, zoom);
  painter->setBrush(Qt::NoBrush);
  if (hasCursor_) {
    painter->setPen(QPen(palette.color(QPalette::Link), 1.5, Qt::DotLine));
    painter->drawRoundedRect(rect_.marginsAdded(QMarginsF() + 4), 8, 8);
  }
  if (!hasMoved) return;
  const QPointF corner = rect_.topLeft();
  painter->setPen(palette.color(QPalette::Base));
  painter->setBrush(ink);
  painter->drawPolygon(QPolygonF({corner + QPointF(kRing, 0), corner + QPointF(0, kRing),
                                  corner - QPointF(kRing, 0), corner - QPointF(0, kRing)}));
}

void BoxItem::paintFrame(QPainter& painter, const QPalette& palette, double zoom) const {
  const NodeStyle& style = navigator_.styles()[index_];
  Paint paint(style.colours, palette);
  paint.fill.setAlpha(60);
  painter.setBrush(paint.fill);
  painter.setPen(QPen(hasCursor_ ? palette.color(QPalette::Link) : paint.line, hasCursor_ ? 2 : 0));
  painter.drawRoundedRect(rect_, 8, 8);
  if (zoom < kTitleZoom) return;
  painter.setFont(fontOf(zoom >= kDetailZoom ? 12 : 21, true));
  // In the middle, where the closed group was.
  write(painter, {rect_.left() + 8, rect_.top(), rect_.width() - 16, kFrameHeader},
        toQt(style.title), palette.color(QPalette::Text), Qt::AlignHCenter);
}

void BoxItem::paintShares(QPainter& painter, const QPalette& palette) const {
  const std::vector<double>& shares = navigator_.styles()[index_].shares;
  QRectF bar(rect_.left() + 8, rect_.bottom() - 10, 0, 5);
  for (size_t key = 0; key < shares.size(); ++key) {
    bar.setWidth(shares[key] * (rect_.width() - 16));
    painter.fillRect(bar, Paint(navigator_.colouring().legend[key].colours, palette).line);
    bar.moveLeft(bar.right());
  }
}

void BoxItem::paintText(QPainter& painter, const QPalette& palette, const QColor& accent,
                        double zoom) const {
  const NodeStyle& style = navigator_.styles()[index_];
  const QColor ink = palette.color(QPalette::Text);
  QRectF room = rect_.adjusted(8, 0, -8, 0);
  if (box().outside != kNone) {
    painter.setFont(fontOf(11, false));
    write(painter, room, toQt(style.title), ink, Qt::AlignHCenter);
    return;
  }
  const bool isDetailed = zoom >= kDetailZoom;
  if (isDetailed) room = {room.left(), room.top() + 4, room.width(), 14};
  painter.setFont(fontOf(isDetailed ? 11 : 21, true));
  const double badge = write(painter, room, toQt(style.badge), accent, Qt::AlignRight);
  write(painter, room.adjusted(0, 0, -badge - 4, 0), toQt(style.title), ink);
  if (!isDetailed) return;
  painter.setFont(fontOf(11, false));
  write(painter, room.translated(0, 14), toQt(style.subtitle), ink);
  QString note;
  if (box().hiddenEdges > 0) note = toQt(Message("+{} edges", box().hiddenEdges));
  if (const int64_t moved = navigator_.moved()[index_]; moved > 0 && !style.shares.empty()) {
    note = toQt(Message("{} moved", moved));
  }
  if (navigator_.isTunable(box().item.node)) note += " ⚙";
  room.translate(0, 28);
  if (!style.parameters.empty())
    writeWhole(painter, room.translated(0, 14), toQt(style.parameters),
               palette.color(QPalette::PlaceholderText));
  room.setRight(room.right() - write(painter, room, note, accent, Qt::AlignRight) - 2);
  writeWhole(painter, room, toQt(style.detail), ink);
}

ArrowItem::ArrowItem(const Arrow& arrow, bool isDashed)
    : curve_(pointOf(arrow.curve.front())), isDashed_(isDashed), isFree_(arrow.isFree) {
  for (size_t i = 1; i + 2 < arrow.curve.size(); i += 3) {
    curve_.cubicTo(pointOf(arrow.curve[i]), pointOf(arrow.curve[i + 1]),
                   pointOf(arrow.curve[i + 2]));
  }
  const QPointF tip = curve_.currentPosition();
  const double backwards = QLineF(tip, curve_.pointAtPercent(0.98)).angle();
  head_ = QPolygonF({tip, tip + QLineF::fromPolar(7, backwards - 22).p2(),
                     tip + QLineF::fromPolar(7, backwards + 22).p2()});
  bounds_ = curve_.controlPointRect().marginsAdded(QMarginsF() + 8);
  setZValue(-2);
  setEmphasised(false);
}

void ArrowItem::setEmphasised(bool isEmphasised) {
  isEmphasised_ = isEmphasised;
  setVisible(isEmphasised || !isFree_);
  update();
}

void ArrowItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                      QWidget* /*widget*/) {
  const QColor colour =
      isEmphasised_ ? QApplication::palette().color(QPalette::Text) : QColor(0x858c96);
  // A hairline is cheap, since its outline is never worked out.
  painter->strokePath(curve_, QPen(colour, isEmphasised_ && !isFree_ ? 1.5 : 0,
                                   isDashed_ ? Qt::DashLine : Qt::SolidLine));
  if (zoomOf(*painter) < kTitleZoom) return;
  painter->setPen(Qt::NoPen);
  painter->setBrush(colour);
  painter->drawPolygon(head_);
}

ShapeItem::ShapeItem(const Analysis& analysis, const BriefShapes& brief,
                     const Picture::Link& link) {
  const auto& dims = analysis.shapes().tensors[link.tensor].dims;
  if (!dims) add("?", true);
  for (size_t axis = 0; dims && axis < dims->size(); ++axis) {
    const Expr& size = (*dims)[axis];
    if (axis > 0) add("×", false);
    add(toQt(brief.sizeText(size)), !size.isConstant());
  }
  if (link.edges > 1) add(QString(" +%1").arg(link.edges - 1), false);
  setZValue(-1);
}

void ShapeItem::add(const QString& text, bool isDynamic) {
  pieces_.push_back({text, isDynamic, bounds_.width()});
  bounds_.setWidth(bounds_.width() + QFontMetricsF(fontOf(9, isDynamic)).horizontalAdvance(text));
}

void ShapeItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/,
                      QWidget* /*widget*/) {
  if (zoomOf(*painter) < kDetailZoom) return;
  const QPalette palette = QApplication::palette();
  painter->fillRect(bounds_, palette.base());
  for (const Piece& piece : pieces_) {
    painter->setFont(fontOf(9, piece.isDynamic));
    painter->setPen(piece.isDynamic ? Paint(coloursOf(Placement::Dynamic), palette).line
                                    : palette.color(QPalette::PlaceholderText));
    painter->drawText(QPointF(piece.left, 3.5), piece.text);
  }
}

}  // namespace tilescope
