#pragma once

#include <QPixmap>
#include <QWidget>

class QGraphicsView;

namespace tilescope {

/// The whole of a view's scene, in its corner while only a part shows. Click or drag to go there.
class Minimap final : public QWidget {
 public:
  explicit Minimap(QGraphicsView& view);

  /// After the scene has changed.
  void invalidate();
  /// After the view has moved.
  void follow();

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  QTransform fromScene() const;

  QGraphicsView& view_;
  QPixmap image_;
};

}  // namespace tilescope
