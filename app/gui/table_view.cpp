#include "gui/table_view.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>

#include "gui/controller.h"
#include "gui/widgets.h"

namespace tilescope {

void TableModel::setTable(Table table) {
  beginResetModel();
  table_ = std::move(table);
  endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(table_.rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const std::string& cell = table_.rows[index.row()].cells[index.column()];
  if (role == Qt::DisplayRole) return toQt(plainLine(cell));
  if (role == Qt::ToolTipRole && !cell.empty()) return plainToolTip(toQt(cell));
  if (role == Qt::TextAlignmentRole && table_.columns[index.column()].isNumeric) {
    return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
  }
  return {};
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole || orientation != Qt::Horizontal || section >= columnCount())
    return {};
  return toQt(table_.columns[section].title);
}

TableView::TableView(const QString& name, Controller& controller, QString emptyText)
    : emptyText_(std::move(emptyText)) {
  named(this, name);
  setModel(&model_);
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setAlternatingRowColors(true);
  header()->setResizeContentsPrecision(100);
  const auto choose = [this, &controller](const QModelIndex& index) {
    if (index.row() >= model_.rowCount()) return;
    const std::vector<NodeId> nodes = table().rows[index.row()].nodes;
    const int row = index.row();
    if (!nodes.empty()) controller.select(nodes);
    emit rowChosen(row);
  };
  connect(this, &QTreeView::clicked, this, choose);
  connect(this, &QTreeView::activated, this, choose);
  // Its rows name nodes of the graph that is gone.
  connect(&controller, &Controller::opened, this, [this] { setTable({}); });
}

void TableView::setTable(Table table) {
  constexpr int kWidestColumn = 480;
  model_.setTable(std::move(table));
  const int rows = model_.rowCount();
  setHeaderHidden(rows == 0);
  for (int column = 0; column < model_.columnCount(); ++column) {
    resizeColumnToContents(column);
    setColumnWidth(column, std::min(columnWidth(column) + 8, kWidestColumn));
  }
  if (mostFittedRows_ == 0) return;
  setVisible(rows > 0);
  setFixedHeight(header()->sizeHint().height() +
                 std::min(rows, mostFittedRows_) * sizeHintForRow(0) +
                 horizontalScrollBar()->sizeHint().height() + 2 * frameWidth());
}

void TableView::paintEvent(QPaintEvent* event) {
  QTreeView::paintEvent(event);
  if (model_.rowCount() > 0) return;
  QPainter painter(viewport());
  painter.setPen(palette().color(QPalette::PlaceholderText));
  painter.drawText(viewport()->rect().adjusted(8, 8, -8, -8), Qt::AlignCenter | Qt::TextWordWrap,
                   emptyText_);
}

}  // namespace tilescope
