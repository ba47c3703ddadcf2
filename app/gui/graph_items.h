#pragma once

#include <QGraphicsPathItem>

#include "gui/controller.h"

namespace tilescope {

/// A node's box. It reads the current Analysis when painted, so a new cut needs only a repaint.
class NodeItem final : public QGraphicsItem {
 public:
  enum { Type = UserType + 1 };

  NodeItem(const Controller& controller, NodeId node, const Box& box);

  NodeId node() const { return node_; }
  void setHighlighted(bool isHighlighted);

  int type() const override { return Type; }
  QRectF boundingRect() const override;
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  const Controller& controller_;
  NodeId node_;
  QRectF rect_;
  bool isHighlighted_ = false;
};

QGraphicsPathItem* makeArrowItem(const Arrow& arrow, bool isDashed);

}  // namespace tilescope
