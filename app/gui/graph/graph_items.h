#pragma once

#include <QGraphicsItem>

#include "draw/brief_shapes.h"
#include "gui/state/navigator.h"

namespace tilescope {

/// A node, a group or a neighbour outside. It reads its look when painted, so a new cut needs only
/// a repaint.
class BoxItem final : public QGraphicsItem {
 public:
  enum { Type = UserType + 1 };
  enum class Emphasis : uint8_t { Plain, Dimmed, Selected };

  BoxItem(const Navigator& navigator, size_t index);

  size_t index() const { return index_; }
  const Picture::Box& box() const { return navigator_.picture()->boxes[index_]; }
  /// What a click chooses it by, in the scene: of a group that is open in place, only its title.
  QRectF handle() const;
  Emphasis emphasis() const { return emphasis_; }
  void setEmphasis(Emphasis emphasis, bool hasCursor);

  int type() const override { return Type; }
  QRectF boundingRect() const override;
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  void paintFrame(QPainter& painter, const QPalette& palette, double zoom) const;
  void paintText(QPainter& painter, const QPalette& palette, const QColor& accent,
                 double zoom) const;
  void paintShares(QPainter& painter, const QPalette& palette) const;

  const Navigator& navigator_;
  size_t index_;
  QRectF rect_;
  Emphasis emphasis_ = Emphasis::Plain;
  bool hasCursor_ = false;
};

class ArrowItem final : public QGraphicsItem {
 public:
  ArrowItem(const Arrow& arrow, bool isDashed);

  const QPainterPath& curve() const { return curve_; }
  void setEmphasised(bool isEmphasised);

  QRectF boundingRect() const override { return bounds_; }
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  QPainterPath curve_;
  QPolygonF head_;
  QRectF bounds_;
  bool isDashed_, isFree_;
  bool isEmphasised_ = false;
};

/// A tensor's shape, with its dynamic dimensions in bold.
class ShapeItem final : public QGraphicsItem {
 public:
  ShapeItem(const Analysis& analysis, const BriefShapes& brief, const Picture::Link& link);

  QRectF boundingRect() const override { return bounds_; }
  void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

 private:
  struct Piece {
    QString text;
    bool isDynamic;
    double left;
  };

  void add(const QString& text, bool isDynamic);

  std::vector<Piece> pieces_;
  QRectF bounds_{0, -6, 0, 12};
};

}  // namespace tilescope
