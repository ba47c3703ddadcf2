#include "gui/graph/minimap.h"

#include <QGraphicsView>
#include <QMouseEvent>
#include <QPainter>

#include "gui/widgets/widgets.h"

namespace tilescope {

Minimap::Minimap(QGraphicsView& view) : QWidget(&view), view_(view) {
  named(this, "Minimap");
  setAttribute(Qt::WA_OpaquePaintEvent);
  hide();
}

void Minimap::invalidate() {
  image_ = {};
  follow();
}

void Minimap::follow() {
  constexpr int kGap = 8;
  constexpr int kNarrowestView = 700;
  const QRect shown = view_.viewport()->geometry();
  const QSizeF whole = view_.sceneRect().size();
  const QSizeF room = QSizeF(140, 200).boundedTo(QSizeF(shown.width() / 4.0, shown.height() / 2.0));
  const QSize wanted = whole.scaled(room, Qt::KeepAspectRatio).toSize().expandedTo({28, 28});
  if (wanted != size()) image_ = {};
  setGeometry(
      QRect(shown.bottomRight() - QPoint(wanted.width() + kGap, wanted.height() + kGap), wanted));
  const QSizeF needed = whole * view_.transform().m11();
  const bool overflows =
      needed.width() > shown.width() + kGap || needed.height() > shown.height() + kGap;
  setVisible(overflows && shown.width() >= kNarrowestView);
  update();
}

QTransform Minimap::fromScene() const {
  const QRectF whole = view_.sceneRect();
  return QTransform::fromScale(width() / whole.width(), height() / whole.height())
      .translate(-whole.left(), -whole.top());
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
  if (image_.isNull()) {
    image_ = QPixmap(size() * devicePixelRatio());
    image_.fill(palette().color(QPalette::AlternateBase));
    QPainter painter(&image_);
    painter.setRenderHint(QPainter::Antialiasing);
    view_.scene()->render(&painter, image_.rect(), view_.sceneRect(), Qt::IgnoreAspectRatio);
  }
  QPainter painter(this);
  painter.drawPixmap(rect(), image_);
  painter.setPen(palette().color(QPalette::PlaceholderText));
  painter.drawRect(rect().adjusted(0, 0, -1, -1));
  painter.setPen(QPen(palette().color(QPalette::Link), 2));
  const QRectF shown = view_.mapToScene(view_.viewport()->rect()).boundingRect();
  painter.drawRect(fromScene().mapRect(shown) & QRectF(rect().adjusted(1, 1, -1, -1)));
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  view_.centerOn(fromScene().inverted().map(event->position()));
}

}  // namespace tilescope
