#pragma once

#include <QWidget>

#include "gui/graph/graph_view.h"

class QLabel;

namespace tilescope {

/// A GraphView between its breadcrumbs and its legend.
class GraphPane final : public QWidget {
  Q_OBJECT

 public:
  /// With `hasChoices`, the user can also change the grouping and the colours here.
  GraphPane(const char* name, Controller& controller, Navigator& navigator, bool hasChoices);

  GraphView& view() const { return *view_; }
  const QLabel& legend() const { return *legend_; }

 protected:
  void changeEvent(QEvent* event) override;

 private:
  QLayout* makeChoices();
  void showPlace();
  void showLegend();

  Navigator& navigator_;
  GraphView* view_;
  QLabel* crumbs_;
  QLabel* legend_;
};

}  // namespace tilescope
