#include "gui/chart_view.h"

#include <QMouseEvent>
#include <QPainter>

#include "gui/theme.h"
#include "gui/widgets.h"

namespace tilescope {

ChartView::ChartView(const char* name) {
  named(this, name);
  setFixedHeight(130);
  hide();
}

void ChartView::setChart(Chart chart) {
  chart_ = std::move(chart);
  setVisible(!chart_.bars.empty());
  update();
}

QRectF ChartView::columnOf(size_t bar) const {
  constexpr double kWidestColumn = 110;
  const double pitch = std::min(kWidestColumn, width() / static_cast<double>(chart_.bars.size()));
  const double top = 1.5 * fontMetrics().height();
  return {pitch * static_cast<double>(bar), top, pitch, height() - top};
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.drawText(rect(), Qt::AlignTop | Qt::AlignLeft, toQt(chart_.title));
  const double line = fontMetrics().height() + 2;
  for (size_t i = 0; i < chart_.bars.size(); ++i) {
    const Chart::Bar& bar = chart_.bars[i];
    const QRectF column = columnOf(i);
    const double base = column.bottom() - line;
    const double top = base - (column.height() - 2 * line) * bar.value / chart_.tallest();
    const Paint colours(coloursOf(bar.isMarked ? Placement::Static : Placement::Neither, 1),
                        palette());
    painter.setBrush(colours.fill);
    painter.setPen(colours.line);
    painter.drawRect(
        QRectF(column.left() + 0.15 * column.width(), top, 0.7 * column.width(), base - top));
    painter.setPen(palette().color(QPalette::WindowText));
    for (const auto& [y, text] :
         {std::pair(top - line, toQt(bar.valueText)), std::pair(base, toQt(bar.label))}) {
      painter.drawText(
          QRectF(column.left(), y, column.width(), line), Qt::AlignCenter,
          fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(column.width())));
    }
  }
}

void ChartView::mousePressEvent(QMouseEvent* event) {
  for (size_t i = 0; i < chart_.bars.size(); ++i) {
    if (columnOf(i).contains(event->position())) return emit barChosen(static_cast<int>(i));
  }
}

}  // namespace tilescope
