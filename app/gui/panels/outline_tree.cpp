#include "gui/panels/outline_tree.h"

#include <QTreeView>

#include "gui/state/navigator.h"
#include "gui/widgets/widgets.h"

namespace tilescope {
namespace {

/// An index is a row of a group's items, and carries that group. Nothing is copied.
class OutlineModel final : public QAbstractItemModel {
 public:
  using QAbstractItemModel::QAbstractItemModel;

  const Outline* outline() const { return outline_.get(); }

  void follow(const Navigator& navigator) {
    const Picture* picture = navigator.picture();
    if ((picture != nullptr ? picture->outline.get() : nullptr) == outline()) return;
    beginResetModel();
    outline_ = picture != nullptr ? picture->outline : nullptr;
    graph_ = picture != nullptr ? &navigator.analysis()->graph() : nullptr;
    endResetModel();
  }

  Outline::Item itemAt(const QModelIndex& index) const {
    if (!index.isValid()) return {kNone, Outline::kTop};
    return (*outline_)[static_cast<GroupId>(index.internalId())].items[index.row()];
  }

  QModelIndex indexOf(const Outline::Item& item) const {
    const GroupId holder =
        item.node != kNone ? outline_->groupOf(item.node) : (*outline_)[item.group].parent;
    if (holder == kNone) return {};
    return createIndex(static_cast<int>(outline_->indexIn(holder, outline_->nodesOf(item).front())),
                       0, holder);
  }

  QModelIndex index(int row, int column, const QModelIndex& parent) const override {
    return hasIndex(row, column, parent) ? createIndex(row, column, itemAt(parent).group)
                                         : QModelIndex();
  }

  QModelIndex parent(const QModelIndex& child) const override {
    return child.isValid() ? indexOf({kNone, static_cast<GroupId>(child.internalId())})
                           : QModelIndex();
  }

  int rowCount(const QModelIndex& parent) const override {
    const GroupId group = outline_ ? itemAt(parent).group : kNone;
    return group != kNone ? static_cast<int>((*outline_)[group].items.size()) : 0;
  }

  int columnCount(const QModelIndex& /*parent*/) const override { return 1; }

  QVariant data(const QModelIndex& index, int role) const override {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) return {};
    const QString text = textOf(itemAt(index));
    return role == Qt::DisplayRole ? text : plainToolTip(text);
  }

 private:
  QString textOf(const Outline::Item& item) const {
    if (item.node != kNone) return toQt(graph_->nodes[item.node].name);
    const Outline::Group& group = (*outline_)[item.group];
    return toQt(group.label) + (group.repeats > 0 ? QString(" ×%1").arg(group.repeats) : "");
  }

  std::shared_ptr<const Outline> outline_;
  const Graph* graph_ = nullptr;
};

class OutlineTree final : public QTreeView {
 public:
  explicit OutlineTree(Controller& controller)
      : controller_(controller), navigator_(controller.navigator()) {
    named(this, "Outline");
    setModel(model_);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(14);
    // Exporters put what tells nodes apart at the end of the name.
    setTextElideMode(Qt::ElideLeft);
    for (const auto signal : {&QTreeView::clicked, &QTreeView::activated})
      connect(this, signal, this, &OutlineTree::goTo);
    connect(&navigator_, &Navigator::pictureChanged, this, &OutlineTree::showPlace);
    connect(&controller, &Controller::selectionChanged, this, &OutlineTree::showPlace);
  }

 private:
  void goTo(const QModelIndex& index) {
    const auto [node, group] = model_->itemAt(index);
    if (node != kNone) return controller_.select({node});
    controller_.select({});
    navigator_.open(model_->outline()->pathOf(group));
  }

  void showPlace() {
    model_->follow(navigator_);
    const Picture* picture = navigator_.picture();
    if (picture == nullptr) return;
    const NodeId node = controller_.selectedNode();
    const bool showsNode = node != kNone && picture->outline->holds(picture->group, node);
    setCurrentIndex(
        model_->indexOf(showsNode ? Outline::Item{node} : Outline::Item{kNone, picture->group}));
    scrollTo(currentIndex());
    expand(currentIndex());
  }

  Controller& controller_;
  Navigator& navigator_;
  OutlineModel* model_ = new OutlineModel(this);
};

}  // namespace

QWidget* makeOutlineTree(Controller& controller) { return new OutlineTree(controller); }

}  // namespace tilescope
