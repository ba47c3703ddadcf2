#pragma once

#include <QWidget>

#include "report/chart.h"

namespace tilescope {

class ChartView final : public QWidget {
  Q_OBJECT

 public:
  explicit ChartView(const char* name);

  void setChart(Chart chart);
  /// The column of a bar, with its labels.
  QRectF columnOf(size_t bar) const;

 signals:
  void barChosen(int bar);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  Chart chart_;
};

}  // namespace tilescope
