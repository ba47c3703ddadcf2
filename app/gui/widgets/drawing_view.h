#pragma once

#include <QWidget>

#include "op/drawing.h"

namespace tilescope {

/// Shows Drawings one under another, with their tips as tooltips.
class DrawingView : public QWidget {
  Q_OBJECT

 public:
  explicit DrawingView(const char* name);

  const std::vector<Drawing>& drawings() const { return drawings_; }
  void setDrawings(std::vector<Drawing> drawings);

  /// Empty where there is none.
  QString tipAt(QPoint position) const;

  /// Where a drawing has its positions from 0 to 1.
  QRectF plotOf(size_t drawing) const;

  /// The full height of the first drawing, over the width of one of its patches.
  QRectF columnOf(size_t patch) const;

 signals:
  /// The user clicked in that patch's column.
  void patchChosen(int patch);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void fitHeight();

  std::vector<Drawing> drawings_;
};

}  // namespace tilescope
