// Reads a report as JSON, with `title`, `html` and `figures`, and prints it as a PDF.

#include <QAbstractTextDocumentLayout>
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
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QUrl>
#include <algorithm>
#include <iostream>

namespace {

// Inside the margins of an A4 page, at 96 dots to the inch.
constexpr QSizeF kLargestFigure(660, 760);
constexpr QSizeF kTextArea(680, 1009);
constexpr double kMarginMillimetres = 15;
constexpr double kPixelsPerDot = 4;
constexpr const char* kStyle =
    "h1 { font-size: 18pt } h2 { font-size: 13pt; margin-top: 16px } h3 { font-size: 9pt }"
    "table { border-collapse: collapse; font-size: 7pt } pre { font-size: 7pt; white-space: "
    "pre-wrap }"
    "td, th { padding: 2px 4px; border-bottom: 1px solid #d5d9de } th { background: #f1f2f4 }"
    "td.number { white-space: nowrap } p.finding { font-weight: bold; margin-left: 12px } p { "
    "margin: 5px 0 }"
    ".note, p.table, p.figure { color: #4d5560; font-size: 8pt } .warning { color: #b85400 }";

/// A tall and narrow figure, as a graph is, goes on in columns side by side, which lets it be
/// larger.
QImage imageOf(const QString& svg) {
  QSvgRenderer renderer(svg.toUtf8());
  const QSizeF natural = renderer.defaultSize();
  const auto scaleWith = [&](int columns) {
    return std::min({1.0, kLargestFigure.width() / (columns * natural.width()),
                     kLargestFigure.height() * columns / natural.height()});
  };
  int columns = 1;
  while (scaleWith(columns + 1) > 1.2 * scaleWith(columns)) ++columns;
  const QSizeF whole = natural * scaleWith(columns) * kPixelsPerDot;
  QImage image(QSizeF(whole.width() * columns, whole.height() / columns).toSize(),
               QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  for (int column = 0; column < columns; ++column)
    renderer.render(&painter,
                    QRectF(QPointF(column * whole.width(), -column * image.height()), whole));
  return image;
}

/// Qt lays out lazily, and after an edit it would leave later paragraphs with no place.
void layOutAll(QTextDocument& document) {
  document.setPageSize(kTextArea);
  document.pageCount();
}

/// Moves a caption, and any heading above it, to the page on which its figure, table or code
/// starts.
void keepCaptionsWithTheirContent(QTextDocument& document) {
  // A table starts on a page only if its header and a row fit there.
  constexpr double kTableStart = 70;
  const auto pageOf = [&](const QTextBlock& block, double below = 0) {
    const QRectF box = document.documentLayout()->blockBoundingRect(block);
    const double bottom =
        block.layout()->lineCount() > 0 ? block.layout()->lineAt(0).rect().bottom() : 0;
    return static_cast<int>((box.top() + bottom + below - 1) / kTextArea.height());
  };
  const auto isInTable = [](const QTextBlock& block) {
    return QTextCursor(block).currentTable() != nullptr;
  };
  for (QTextBlock block = document.begin().next(); block.isValid(); block = block.next()) {
    QTextBlock first = block.previous();
    const bool isContent = block.text().startsWith(QChar::ObjectReplacementCharacter) ||
                           (first.text().endsWith(':') && !isInTable(first)) ||
                           (isInTable(block) && !isInTable(first));
    if (!isContent && first.blockFormat().headingLevel() == 0) continue;
    // Qt keeps an empty block before a table.
    while (first.text().isEmpty() && first.previous().isValid()) first = first.previous();
    while (first.previous().isValid() && first.previous().blockFormat().headingLevel() > 1)
      first = first.previous();
    if (pageOf(first) == (isInTable(block) ? pageOf(block.previous(), kTableStart) : pageOf(block)))
      continue;
    QTextBlockFormat format;
    format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
    QTextCursor(first).mergeBlockFormat(format);
    layOutAll(document);
  }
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
  layOutAll(document);
  keepCaptionsWithTheirContent(document);

  QBuffer pdf;
  pdf.open(QIODevice::WriteOnly);
  QPdfWriter writer(&pdf);
  writer.setTitle(report["title"].toString());
  writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait,
                        QMarginsF() + kMarginMillimetres, QPageLayout::Millimeter});
  document.print(&writer);
  return std::cout.write(pdf.data().data(), pdf.size()).flush() ? 0 : 1;
}
