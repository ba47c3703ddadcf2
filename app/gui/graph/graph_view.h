#pragma once

#include <QGraphicsView>

#include "gui/graph/cluster_outlines.h"
#include "gui/graph/graph_items.h"

namespace tilescope {

class Minimap;

/// A Navigator's picture. Drag to pan, turn the wheel to zoom, click to select, and double-click a
/// group to open or close it in place. The arrow keys go from box to box; Space is the double
/// click, Enter goes into a group, and Backspace goes up.
class GraphView final : public QGraphicsView {
  Q_OBJECT

 public:
  GraphView(const char* name, Controller& controller, Navigator& navigator);

  /// The box that is or holds the node; null if none does.
  const BoxItem* itemOf(NodeId id) const;
  const std::vector<BoxItem*>& boxes() const { return boxes_; }
  const ClusterOutlines& clusterOutlines() const { return outlines_; }
  void zoomBy(double factor);
  void zoomToFit();

 signals:
  /// The user has put the cursor on a group; or with no nodes, on something else.
  void groupChosen(const QString& label, std::span<const NodeId> nodes);

 protected:
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;
  void scrollContentsBy(int dx, int dy) override;
  bool viewportEvent(QEvent* event) override;
  void drawBackground(QPainter* painter, const QRectF& rect) override;
  void drawForeground(QPainter* painter, const QRectF& rect) override;

 private:
  struct Place {
    double zoom;
    QPointF centre;
  };

  void showPicture();
  void takePlace();
  void showStyles();
  void showShapes();
  void showSelection();
  void followSelection();
  void setCursorTo(const BoxItem* item, bool addsToSelection = false);
  void moveCursor(QPointF direction);
  void activate(const BoxItem* item, bool entersGroup);
  const BoxItem* boxAt(QPoint position) const;
  QString descriptionOf(const BoxItem& item) const;

  Controller& controller_;
  Navigator& navigator_;
  QGraphicsScene scene_;
  Minimap* minimap_;
  std::vector<BoxItem*> boxes_;
  std::vector<ArrowItem*> arrows_;
  std::vector<ShapeItem*> shapes_;
  ClusterOutlines outlines_;
  const BoxItem* cursor_ = nullptr;
  /// The group that was last opened or closed in place, which keeps the cursor.
  GroupId toggled_ = kNone;
  QPoint pressedAt_;
  /// Where the user was in each group, by its path and the size of its picture.
  std::map<std::string, Place> places_;
  std::string placeKey_;
  std::vector<std::string> lastPath_;
  bool awaitsPlace_ = false;
};

}  // namespace tilescope
