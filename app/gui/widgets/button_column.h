#pragma once

#include <QStyledItemDelegate>

namespace tilescope {

/// Draws each cell of a column as a button that has the cell's text.
class ButtonColumn final : public QStyledItemDelegate {
 public:
  ButtonColumn(QObject* parent, std::function<void(const QModelIndex&)> press)
      : QStyledItemDelegate(parent), press_(std::move(press)) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;

 protected:
  bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

 private:
  std::function<void(const QModelIndex&)> press_;
};

}  // namespace tilescope
