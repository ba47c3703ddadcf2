#pragma once

#include <memory>

#include "gui/widgets/drawing_view.h"
#include "report/timeline_drawing.h"

namespace tilescope {

/// Timelines one above the other, on one axis of time. The wheel and + and - zoom, dragging and the
/// arrow keys pan, and Home shows all.
class TimelineView final : public DrawingView {
  Q_OBJECT

 public:
  struct Track {
    std::shared_ptr<const timeline::Timeline> timeline;
    Message title;
  };

  explicit TimelineView(const char* name);

  void setTracks(std::vector<Track> tracks);
  void showCores(int64_t first, int64_t count);
  const TimelineWindow& shown() const { return window_; }

  /// `around` stays where it is; it runs from 0 at the left to 1 at the right.
  void zoomBy(double factor, double around = 0.5);
  /// By a share of the time that is shown.
  void panBy(double share);
  void zoomToFit();

 signals:
  void callChosen(int track, const tilescope::timeline::Site& site);

 protected:
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void showTime(double from, double length);

  std::vector<Track> tracks_;
  TimelineWindow window_{0, 1};
  double end_ = 1;
  QPointF pressedAt_, draggedTo_;
};

}  // namespace tilescope
