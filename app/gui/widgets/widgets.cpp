#include "gui/widgets/widgets.h"

#include <QRegularExpression>
#include <QScrollArea>

namespace tilescope {

QLabel* plainLabel(const QString& name, const QString& text) {
  auto* label = new QLabel;
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  // A long name without blanks must not widen its dock.
  label->setMinimumWidth(1);
  return label;
}

QLabel* headingLabel(const QString& text) {
  QLabel* label = plainLabel({}, text);
  QFont font = label->font();
  font.setBold(true);
  label->setFont(font);
  return label;
}

QString breakable(QString text) {
  static const QRegularExpression kLongRun(R"((\S{18,28}[_/.]|\S{28})(?=\S{4}))");
  return text.replace(kLongRun, "\\1" + QString(QChar(0x200b)));
}

QString plainToolTip(const QString& text) {
  return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets) {
  auto* row = new QHBoxLayout;
  for (QWidget* widget : widgets) row->addWidget(widget);
  row->addStretch();
  return row;
}

QWidget* scrolling(std::initializer_list<QWidget*> panels) {
  auto* column = new QWidget;
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins({});
  for (QWidget* panel : panels) layout->addWidget(panel);
  layout->addStretch(1);
  auto* area = new QScrollArea;
  area->setFrameShape(QFrame::NoFrame);
  area->setWidgetResizable(true);
  area->setWidget(column);
  return area;
}

}  // namespace tilescope
