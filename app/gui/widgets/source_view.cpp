#include "gui/widgets/source_view.h"

#include <QFontDatabase>
#include <QScrollBar>
#include <QTextBlock>

#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

constexpr int kNumberWidth = 4;
constexpr int kShownLines = 7;
const QLatin1String kGutter("  ");

}  // namespace

SourceView::SourceView(const char* name) : place_(headingLabel({})) {
  named(this, name);
  text_->setReadOnly(true);
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  text_->setMinimumHeight((kShownLines + 1) * text_->fontMetrics().lineSpacing());
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(2);
  layout->addWidget(place_);
  layout->addWidget(text_, 1);
  hide();
}

void SourceView::setSource(const std::optional<api::SourceLine>& source, bool isFaulty) {
  setVisible(source.has_value());
  if (!source) return;
  QStringList lines = toQt(source->text).chopped(1).split('\n');
  for (qsizetype i = 0; i < lines.size(); ++i)
    lines[i].prepend(QString::number(i + 1).rightJustified(kNumberWidth) + kGutter);
  place_->setText(QString("%1:%2").arg(toQt(source->file), QString::number(source->line)));
  text_->setPlainText(lines.join('\n'));

  const int block = static_cast<int>(source->line) - 1;
  QTextEdit::ExtraSelection mark{QTextCursor(text_->document()->findBlockByNumber(block)), {}};
  // See-through, so that it suits both themes.
  mark.format.setBackground(isFaulty ? QColor(0xd5, 0x3a, 0x2a, 70) : QColor(0xe6, 0x9f, 0, 70));
  mark.format.setProperty(QTextFormat::FullWidthSelection, true);
  text_->setExtraSelections({mark});
  text_->setTextCursor(mark.cursor);
  text_->verticalScrollBar()->setValue(block - kShownLines / 2);
}

QString SourceView::markedLine() const {
  return text_->textCursor().block().text().mid(kNumberWidth).trimmed();
}

}  // namespace tilescope
