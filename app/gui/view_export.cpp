#include "gui/view_export.h"

#include <QBuffer>
#include <QLabel>
#include <QPainter>
#include <QPdfWriter>
#include <QScrollArea>
#include <QSvgGenerator>
#include <QTextDocument>

#include "gui/graph/graph_pane.h"

namespace tilescope {
namespace {

constexpr double kMostPixels = 64e6;
// The largest page that PDF readers take, in points.
constexpr double kLargestPage = 14'400;

struct Subject {
  QSizeF size;
  std::function<void(QPainter&)> paint;
};

Subject subjectOf(const GraphPane& pane) {
  const QSizeF drawn = pane.view().sceneRect().size();
  const auto legend = std::make_shared<QTextDocument>();
  legend->setHtml("<font color=" + pane.palette().color(QPalette::Text).name() + ">" +
                  pane.legend().text());
  legend->setTextWidth(std::max(drawn.width(), 360.0));
  const QSizeF size(legend->textWidth(), drawn.height() + legend->size().height());
  return {size, [=, &pane](QPainter& painter) {
            painter.fillRect(QRectF({}, size), pane.palette().base());
            pane.view().scene()->render(&painter, QRectF({}, drawn));
            painter.translate(0, drawn.height());
            legend->drawContents(&painter);
          }};
}

Subject subjectOf(QWidget& page) {
  const auto panes = page.findChildren<GraphPane*>();
  if (panes.size() == 1 && panes.front()->isVisible())
    return subjectOf(std::as_const(*panes.front()));
  const auto* area = page.findChild<QScrollArea*>();
  QWidget* whole = area != nullptr ? area->widget() : &page;
  return {whole->size(), [whole](QPainter& painter) { whole->render(&painter); }};
}

}  // namespace

std::string renderPage(QWidget& page, const std::string& format) {
  const Subject subject = subjectOf(page);
  const auto paintOn = [&](QPaintDevice& device, double scale) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale, scale);
    subject.paint(painter);
  };
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  if (format == ".svg") {
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setResolution(page.logicalDpiX());
    svg.setViewBox(QRectF({}, subject.size));
    paintOn(svg, 1);
  } else if (format == ".pdf") {
    const double scale =
        std::min(1.0, kLargestPage / std::max(subject.size.width(), subject.size.height()));
    QPdfWriter pdf(&bytes);
    pdf.setResolution(page.logicalDpiX());
    pdf.setPageLayout({QPageSize(subject.size * scale / page.logicalDpiX(), QPageSize::Inch, {},
                                 QPageSize::ExactMatch),
                       QPageLayout::Portrait,
                       {}});
    paintOn(pdf, scale);
  } else {
    const double scale =
        std::min(2.0, std::sqrt(kMostPixels / subject.size.width() / subject.size.height()));
    QImage image((subject.size * scale).toSize(), QImage::Format_RGB32);
    image.fill(page.palette().color(QPalette::Window));
    paintOn(image, scale);
    image.save(&bytes, "PNG");
  }
  return bytes.data().toStdString();
}

}  // namespace tilescope
