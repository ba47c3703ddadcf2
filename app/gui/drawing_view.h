#pragma once

#include <QWidget>

#include "op/drawing.h"

namespace tilescope {

/// Shows Drawings one under another, with their tips as tooltips.
class DrawingView final : public QWidget {
  Q_OBJECT

 public:
  explicit DrawingView(const char* name);

  const std::vector<Drawing>& drawings() const { return drawings_; }
  void setDrawings(std::vector<Drawing> drawings);

  /// Empty where there is none.
  QString tipAt(QPoint position) const;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void fitHeight();

  std::vector<Drawing> drawings_;
};

}  // namespace tilescope
