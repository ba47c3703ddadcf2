#include "gui/widgets/table_view.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

#include "base/text.h"
#include "gui/state/controller.h"
#include "gui/state/discard.h"
#include "gui/widgets/button_column.h"
#include "gui/widgets/widgets.h"

namespace tilescope {

void TableModel::setTable(Table table) {
  beginResetModel();
  discardLater(std::exchange(table_, std::move(table)));
  arrange();
  endResetModel();
}

void TableModel::setFilter(const QString& text) {
  beginResetModel();
  filter_ = lowerCase(text.toStdString());
  arrange();
  endResetModel();
}

void TableModel::sort(int column, Qt::SortOrder order) {
  beginResetModel();
  std::tie(sortColumn_, order_) = std::pair(column, order);
  arrange();
  endResetModel();
}

void TableModel::arrange() {
  // A proxy model would take seconds over a hundred thousand rows.
  std::vector<std::tuple<double, std::string_view, int>> keys;
  const bool sorts = sortColumn_ >= 0 && sortColumn_ < std::ssize(table_.columns);
  const auto matches = [&](const std::string& cell) {
    return lowerCase(cell).find(filter_) != std::string::npos;
  };
  for (int row = 0; row < std::ssize(table_.rows); ++row) {
    const std::vector<std::string>& cells = table_.rows[row].cells;
    if (!filter_.empty() && std::ranges::none_of(cells, matches)) continue;
    const std::string_view cell = sorts ? cells[sortColumn_] : std::string_view();
    const bool isNumber = sorts && table_.columns[sortColumn_].isNumeric;
    keys.emplace_back(isNumber ? magnitudeOf(cell) : 0, cell, row);
  }
  if (sorts) std::ranges::sort(keys);
  if (sorts && order_ == Qt::DescendingOrder) std::ranges::reverse(keys);
  shown_.clear();
  for (const auto& key : keys) shown_.push_back(std::get<int>(key));
}

int TableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(shown_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const std::string& cell = table_.rows[rowAt(index)].cells[index.column()];
  if (role == Qt::DisplayRole)
    return toQt(plainLine(table_.columns[index.column()].cellOnPage(cell)));
  if (role == Qt::ToolTipRole && !cell.empty()) return plainToolTip(toQt(cell));
  if (role == Qt::TextAlignmentRole && table_.columns[index.column()].isNumeric) {
    return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
  }
  return {};
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (role != Qt::DisplayRole || orientation != Qt::Horizontal || section >= columnCount())
    return {};
  return toQt(table_.columns[section].titleOnPage());
}

TableView::TableView(const char* name, Controller& controller, QString emptyText)
    : filter_(named(new QLineEdit(this), "Filter")), emptyText_(std::move(emptyText)) {
  named(this, name);
  setModel(&model_);
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setAlternatingRowColors(true);
  header()->setResizeContentsPrecision(100);
  header()->setSortIndicator(-1, Qt::AscendingOrder);
  header()->setSortIndicatorClearable(true);
  setSortingEnabled(true);
  setSelectionMode(ExtendedSelection);
  addActions();
  // What a row sets off may replace the table.
  const auto choose = [this, &controller](const QModelIndex& index, bool isActivated) {
    if (!index.isValid() || index.row() >= model_.rowCount() ||
        selectionModel()->selectedRows().size() > 1)
      return;
    const int row = model_.rowAt(index);
    if (!table().rows[row].nodes.empty()) controller.select(table().rows[row].nodes);
    emit rowChosen(row);
    if (isActivated) emit rowActivated(row);
  };
  connect(this, &QTreeView::clicked, this,
          [choose](const QModelIndex& index) { choose(index, false); });
  connect(this, &QTreeView::activated, this,
          [choose](const QModelIndex& index) { choose(index, true); });
  // Its rows name nodes of the graph that is gone.
  connect(&controller, &Controller::opened, this, [this] { setTable({}); });
}

Table withButtons(Table table, const Message& title, const Message& text) {
  table.columns.insert(table.columns.begin(), {title});
  for (Table::Row& row : table.rows) row.cells.insert(row.cells.begin(), text.text());
  return table;
}

void TableView::showButtons() {
  setItemDelegateForColumn(0, new ButtonColumn(this, [this](const QModelIndex& index) {
                             emit rowActivated(model_.rowAt(index));
                           }));
}

void TableView::mousePressEvent(QMouseEvent* event) {
  isPressingButton_ = itemDelegateForColumn(columnAt(event->pos().x())) != nullptr;
  QTreeView::mousePressEvent(event);
}

void TableView::mouseReleaseEvent(QMouseEvent* event) {
  QTreeView::mouseReleaseEvent(event);
  isPressingButton_ = false;
}

void TableView::addActions() {
  filter_->hide();
  filter_->setPlaceholderText(tr("Filter; Esc ends it"));
  connect(filter_, &QLineEdit::textChanged, &model_, &TableModel::setFilter);
  setContextMenuPolicy(Qt::ActionsContextMenu);
  addAction(tr("Copy"), QKeySequence::Copy, this, [this] { copy(false); });
  addAction(tr("Copy the whole table"), this, [this] { copy(true); });
  addAction(tr("Filter…"), Qt::Key_Slash, this, [this] {
    filter_->show();
    filter_->setFocus();
  });
  for (QAction* action : actions()) action->setShortcutContext(Qt::WidgetShortcut);
}

void TableView::copy(bool all) const {
  Table part{table().columns};
  for (int row = 0; row < model_.rowCount(); ++row) {
    if (all || selectionModel()->isRowSelected(row))
      part.rows.push_back({table().rows[model_.rowAt(model_.index(row, 0))].cells});
  }
  QApplication::clipboard()->setText(toQt(part.forSpreadsheet(all)));
}

void TableView::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape || filter_->isHidden()) return QTreeView::keyPressEvent(event);
  filter_->clear();
  filter_->hide();
  setFocus();
}

void TableView::resizeEvent(QResizeEvent* event) {
  QTreeView::resizeEvent(event);
  fitSize();
  filter_->resize(std::min(200, width() / 2), filter_->sizeHint().height());
  filter_->move(viewport()->geometry().right() - filter_->width(), 0);
}

void TableView::setTable(Table table) {
  constexpr int kWidestColumn = 420;
  model_.setTable(std::move(table));
  const int rows = static_cast<int>(model_.table().rows.size());
  setHeaderHidden(rows == 0);
  // Or each column would keep room for it.
  header()->setSortIndicatorShown(false);
  // While the others are hidden, each would be the last in turn, and keep that width.
  header()->setStretchLastSection(false);
  for (int column = 0; column < model_.columnCount(); ++column) {
    setColumnHidden(column, rows > 0 && !fitsWidth_ && model_.table().isEmpty(column));
    resizeColumnToContents(column);
    setColumnWidth(column, std::min(columnWidth(column) + 8, kWidestColumn));
  }
  header()->setStretchLastSection(true);
  header()->setSortIndicatorShown(true);
  if (mostFittedRows_ > 0) setVisible(rows > 0);
  fitSize();
}

void TableView::fitSize() {
  const int rows = static_cast<int>(model_.table().rows.size());
  if (mostFittedRows_ == 0 || rows == 0) return;
  const int room = width() - 2 * frameWidth();
  if (fitsWidth_) {
    setColumnWidth(
        0, std::min(std::max(sizeHintForColumn(0) + 8, header()->sectionSizeHint(0)), room / 2));
    setColumnWidth(1, room - columnWidth(0));
  }
  setVerticalScrollBarPolicy(rows > mostFittedRows_ ? Qt::ScrollBarAsNeeded
                                                    : Qt::ScrollBarAlwaysOff);
  const bool scrollsSideways = header()->length() > room;
  setFixedHeight(
      header()->sizeHint().height() + std::min(rows, mostFittedRows_) * sizeHintForRow(0) +
      (scrollsSideways ? horizontalScrollBar()->sizeHint().height() : 0) + 2 * frameWidth());
}

void TableView::paintEvent(QPaintEvent* event) {
  QTreeView::paintEvent(event);
  if (model_.rowCount() > 0) return;
  QPainter painter(viewport());
  painter.setPen(palette().color(QPalette::PlaceholderText));
  painter.drawText(viewport()->rect().adjusted(8, 8, -8, -8), Qt::AlignCenter | Qt::TextWordWrap,
                   table().rows.empty() ? emptyText_ : tr("No row matches the filter."));
}

}  // namespace tilescope
