#pragma once

#include <QGraphicsView>
#include <unordered_map>

#include "gui/graph_items.h"

namespace tilescope {

/// The picture. Drag to pan, turn the wheel to zoom, click to select, Ctrl-click to select more.
class GraphView final : public QGraphicsView {
  Q_OBJECT

 public:
  explicit GraphView(Controller& controller);

  /// Null for a node that is not drawn.
  const NodeItem* itemOf(NodeId id) const;
  void zoomBy(double factor);
  void zoomToFit();

 protected:
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void drawForeground(QPainter* painter, const QRectF& rect) override;

 private:
  void showPicture();
  void showSelection();
  const NodeItem* nodeAt(QPoint position) const;

  Controller& controller_;
  QGraphicsScene scene_;
  std::unordered_map<NodeId, NodeItem*> items_;
  QPoint pressedAt_;
};

}  // namespace tilescope
