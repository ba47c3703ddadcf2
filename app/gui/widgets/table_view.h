#pragma once

#include <QAbstractTableModel>
#include <QTreeView>

#include "report/table.h"

namespace tilescope {

class Controller;

class TableModel final : public QAbstractTableModel {
  Q_OBJECT

 public:
  using QAbstractTableModel::QAbstractTableModel;

  const Table& table() const { return table_; }
  void setTable(Table table);
  /// Keeps the rows in which a cell holds `text`, in any letter case.
  void setFilter(const QString& text);
  /// The table's row that is shown at `index`.
  int rowAt(const QModelIndex& index) const { return shown_[index.row()]; }
  /// Column -1 is the table's own order.
  void sort(int column, Qt::SortOrder order) override;

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  void arrange();

  Table table_;
  std::vector<int> shown_;
  std::string filter_;
  int sortColumn_ = -1;
  Qt::SortOrder order_ = Qt::AscendingOrder;
};

/// With a first column for `TableView::showButtons`.
Table withButtons(Table table, const Message& title, const Message& text);

/// Shows a Table. Choosing a row selects its nodes. A header sorts, / filters, and Ctrl+C copies.
class TableView final : public QTreeView {
  Q_OBJECT

 public:
  /// `emptyText` says what to do while there are no rows.
  TableView(const char* name, Controller& controller, QString emptyText = {});

  const Table& table() const { return model_.table(); }
  void setTable(Table table);

  /// -1 if there is none.
  int currentRow() const { return currentIndex().isValid() ? model_.rowAt(currentIndex()) : -1; }
  /// As tall as its rows, and hidden without any, for use in a panel that scrolls as a whole.
  void fitToRows(int most = 12) { mostFittedRows_ = most; }

  /// Its first column takes half the width at most, so that the second needs no scrolling.
  void fitToWidth() { fitsWidth_ = true; }
  void setEmptyText(QString text) { emptyText_ = std::move(text); }

  /// Shows the first column as buttons. Pressing one activates its row, as Enter does.
  void showButtons();
  /// Whether the mouse is held down on one of them.
  bool isPressingButton() const { return isPressingButton_; }

 signals:
  /// `row` counts in the table's own order, however the view is sorted.
  void rowChosen(int row);
  void rowActivated(int row);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  void addActions();
  void fitSize();
  void copy(bool all) const;

  TableModel model_;
  QLineEdit* filter_;
  QString emptyText_;
  int mostFittedRows_ = 0;
  bool fitsWidth_ = false;
  bool isPressingButton_ = false;
};

}  // namespace tilescope
