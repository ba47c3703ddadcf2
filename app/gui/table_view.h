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

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  Table table_;
};

/// Shows a Table. Choosing a row selects its nodes.
class TableView final : public QTreeView {
  Q_OBJECT

 public:
  /// `emptyText` says what to do while there are no rows.
  TableView(const QString& name, Controller& controller, QString emptyText = {});

  const Table& table() const { return model_.table(); }
  void setTable(Table table);

  /// As tall as its rows, and hidden without any, for use in a panel that scrolls as a whole.
  void fitToRows(int most = 12) { mostFittedRows_ = most; }

 signals:
  void rowChosen(int row);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  TableModel model_;
  QString emptyText_;
  int mostFittedRows_ = 0;
};

}  // namespace tilescope
