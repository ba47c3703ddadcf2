#include "gui/widgets/drawing_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <cmath>

#include "api/views.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

constexpr double kSpacing = 12;

/// With no painter it only measures, and finds the tip under `pointer`.
class QtCanvas final : public Canvas {
 public:
  QtCanvas(const QWidget& widget, QPainter* painter, QPointF pointer = {-1, -1})
      : widget_(widget), painter_(painter), pointer_(pointer) {}

  /// Returns the height that they took.
  double paintAll(std::span<const Drawing> drawings, double width) {
    for (const Drawing& drawing : drawings)
      top_ += std::round(paint(drawing, width, *this) + kSpacing);
    return top_;
  }
  const Message& tip() const { return tip_; }

  double lineHeight() const override { return widget_.fontMetrics().height(); }
  double textWidth(const std::string& text) const override {
    return widget_.fontMetrics().horizontalAdvance(toQt(text));
  }

  void rect(const Rect& box, Colour fill, std::optional<Colour> outline,
            const Message& tip) override {
    const QRectF area(box.x, top_ + box.y, box.width, box.height);
    if (area.contains(pointer_) && !tip.empty()) tip_ = tip;
    if (painter_ == nullptr) return;
    painter_->setRenderHint(QPainter::Antialiasing, false);
    painter_->setPen(outline ? QPen(QColor(*outline)) : QPen(Qt::NoPen));
    painter_->setBrush(onPage(fill));
    painter_->drawRect(area);
  }

  void circle(Point centre, double radius, Colour fill, const Message& tip) override {
    if (QLineF(place(centre), pointer_).length() <= radius + 2 && !tip.empty()) tip_ = tip;
    if (painter_ == nullptr) return;
    painter_->setRenderHint(QPainter::Antialiasing);
    painter_->setPen(Qt::NoPen);
    painter_->setBrush(onPage(fill));
    painter_->drawEllipse(place(centre), radius, radius);
  }

  void line(std::span<const Point> points, Colour colour, double width) override {
    if (painter_ == nullptr) return;
    QPolygonF path;
    for (const Point& point : points) path << place(point);
    painter_->setRenderHint(QPainter::Antialiasing);
    painter_->setPen(QPen(QColor(colour), width));
    painter_->drawPolyline(path);
  }

  void text(Point at, Align align, const std::string& text, std::optional<Colour> colour,
            bool isBold) override {
    if (painter_ == nullptr) return;
    QFont font = widget_.font();
    font.setBold(isBold);
    painter_->setFont(font);
    painter_->setPen(colour ? QColor(*colour) : widget_.palette().color(QPalette::WindowText));
    const QFontMetricsF metrics(font);
    const QString shown = metrics.elidedText(toQt(text), Qt::ElideRight, widget_.width());
    const double shift = align == Align::Left ? 0 : align == Align::Centre ? 0.5 : 1;
    painter_->drawText(place(at) + QPointF(-shift * metrics.horizontalAdvance(shown),
                                           (metrics.ascent() - metrics.descent()) / 2),
                       shown);
  }

 private:
  /// A drawing's whites stand for the page, whichever colour that has.
  QColor onPage(Colour fill) const {
    return qGray(fill) > 243 ? widget_.palette().color(QPalette::Base) : QColor(fill);
  }

  QPointF place(Point point) const { return {point.x, top_ + point.y}; }

  const QWidget& widget_;
  QPainter* painter_;
  QPointF pointer_;
  double top_ = 0;
  Message tip_;
};

}  // namespace

DrawingView::DrawingView(const char* name) {
  named(this, name);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  fitHeight();
}

void DrawingView::setDrawings(std::vector<Drawing> drawings) {
  drawings_ = std::move(drawings);
  QStringList titles;
  for (const Drawing& drawing : drawings_) titles << toQt(drawing.title);
  setAccessibleDescription(titles.join('\n'));
  fitHeight();
  update();
}

void DrawingView::fitHeight() {
  setFixedHeight(static_cast<int>(QtCanvas(*this, nullptr).paintAll(drawings_, width())));
}

QString DrawingView::tipAt(QPoint position) const {
  QtCanvas canvas(*this, nullptr, position);
  canvas.paintAll(drawings_, width());
  return toQt(canvas.tip());
}

QRectF DrawingView::plotOf(size_t drawing) const {
  QtCanvas canvas(*this, nullptr);
  const double top = canvas.paintAll(std::span(drawings_).first(drawing), width());
  const Canvas::Rect plot = plotAreaOf(drawings_[drawing], width(), canvas);
  return {plot.x, top + plot.y, plot.width, plot.height};
}

QRectF DrawingView::columnOf(size_t patch) const {
  const QRectF plot = plotOf(0);
  const Drawing::Patch& shown = drawings_.front().patches[patch];
  return {plot.x() + shown.x * plot.width(), plot.y(), shown.width * plot.width(),
          plot.height() + fontMetrics().height()};
}

void DrawingView::mousePressEvent(QMouseEvent* event) {
  for (size_t i = 0; !drawings_.empty() && i < drawings_.front().patches.size(); ++i) {
    if (columnOf(i).contains(event->position())) return emit patchChosen(static_cast<int>(i));
  }
}

bool DrawingView::event(QEvent* event) {
  if (event->type() == QEvent::Resize) fitHeight();
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString tip = tipAt(help->pos());
  QToolTip::showText(help->globalPos(), tip.isEmpty() ? tip : plainToolTip(tip), this);
  return true;
}

void DrawingView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  QtCanvas(*this, &painter).paintAll(drawings_, width());
}

}  // namespace tilescope
