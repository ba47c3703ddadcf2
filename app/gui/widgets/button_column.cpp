#include "gui/widgets/button_column.h"

#include <QApplication>
#include <QEvent>

namespace tilescope {

void ButtonColumn::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  QStyleOptionButton button;
  button.rect = option.rect;
  button.text = index.data().toString();
  button.state =
      QStyle::State_Enabled | QStyle::State_Raised | (option.state & QStyle::State_MouseOver);
  button.palette = option.palette;
  QApplication::style()->drawControl(QStyle::CE_PushButton, &button, painter);
}

bool ButtonColumn::editorEvent(QEvent* event, QAbstractItemModel* /*model*/,
                               const QStyleOptionViewItem& /*option*/, const QModelIndex& index) {
  if (event->type() == QEvent::MouseButtonRelease) press_(index);
  return false;
}

}  // namespace tilescope
