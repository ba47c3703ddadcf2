// Reads a report as JSON, with `title`, `html` and `figures`, and prints it as a PDF.

#include <QBuffer>
#include <QFile>
#include <QGuiApplication>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgRenderer>
#include <QTextDocument>
#include <QUrl>
#include <iostream>

namespace {

// Inside the margins of an A4 page, at 96 dots to the inch.
constexpr QSizeF kLargestFigure(620, 860);
constexpr double kPixelsPerDot = 4;
constexpr const char* kStyle =
    "h1 { font-size: 18pt } h2 { font-size: 13pt; margin-top: 16px } h3 { font-size: 9pt }"
    "table { border-collapse: collapse; font-size: 7pt } pre { font-size: 7pt; white-space: "
    "pre-wrap }"
    "td, th { padding: 2px 4px; border-bottom: 1px solid #d5d9de } th { background: #f1f2f4 }"
    ".note, p.table, p.figure { color: #4d5560; font-size: 8pt } .warning { color: #b85400 }";

QImage imageOf(const QString& svg) {
  QSvgRenderer renderer(svg.toUtf8());
  const QSizeF natural = renderer.defaultSize();
  const QSizeF shown = natural.scaled(kLargestFigure.boundedTo(natural), Qt::KeepAspectRatio);
  QImage image((shown * kPixelsPerDot).toSize(), QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  renderer.render(&painter);
  return image;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) {
    std::cerr << "Tilescope starts this program. Use: tilescope report FILE -o report.pdf\n";
    return 2;
  }
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QGuiApplication application(argc, argv);
  QFile input;
  if (!input.open(stdin, QIODevice::ReadOnly)) return 1;
  const QJsonObject report = QJsonDocument::fromJson(input.readAll()).object();

  QTextDocument document;
  QFont font("sans-serif", 9);
  // With ligatures, "float32" could be neither found nor pasted.
  font.setStyleStrategy(QFont::PreferNoShaping);
  document.setDefaultFont(font);
  document.setDefaultStyleSheet(kStyle);
  QString html = report["html"].toString();
  const QJsonArray figures = report["figures"].toArray();
  for (qsizetype i = 0; i < figures.size(); ++i) {
    const QString name = QString("figure:%1").arg(i);
    const QImage image = imageOf(figures[i].toString());
    const QSize size = image.size() / kPixelsPerDot;
    document.addResource(QTextDocument::ImageResource, QUrl(name), image);
    html.replace(
        '"' + name + '"',
        QString(R"("%1" width="%2" height="%3")").arg(name).arg(size.width()).arg(size.height()));
  }
  document.setHtml(html);

  QBuffer pdf;
  pdf.open(QIODevice::WriteOnly);
  QPdfWriter writer(&pdf);
  writer.setTitle(report["title"].toString());
  writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {}});
  document.print(&writer);
  return std::cout.write(pdf.data().data(), pdf.size()).flush() ? 0 : 1;
}
