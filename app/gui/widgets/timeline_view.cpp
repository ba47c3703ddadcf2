#include "gui/widgets/timeline_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <cmath>

namespace tilescope {
namespace {

constexpr double kLeastShownNs = 20;
constexpr double kTimelineZoomStep = 1.4;
constexpr double kPanStep = 0.2;

}  // namespace

TimelineView::TimelineView(const char* name) : DrawingView(name) {
  setFocusPolicy(Qt::StrongFocus);
  setCursor(Qt::OpenHandCursor);
}

void TimelineView::setTracks(std::vector<Track> tracks) {
  tracks_ = std::move(tracks);
  end_ = kLeastShownNs;
  for (const Track& track : tracks_) end_ = std::max(end_, track.timeline->end);
  zoomToFit();
}

void TimelineView::showCores(int64_t first, int64_t count) {
  window_.firstCore = first;
  window_.cores = count;
  panBy(0);
}

void TimelineView::zoomBy(double factor, double around) {
  const double length = std::clamp((window_.to - window_.from) / factor, kLeastShownNs, end_);
  showTime(std::lerp(window_.from, window_.to, around) - around * length, length);
}

void TimelineView::panBy(double share) {
  const double length = window_.to - window_.from;
  showTime(window_.from + share * length, length);
}

void TimelineView::zoomToFit() { showTime(0, end_); }

void TimelineView::showTime(double from, double length) {
  window_.from = std::max(0.0, std::min(from, end_ - length));
  window_.to = window_.from + length;
  window_.pixels = width();
  std::vector<Drawing> drawings;
  for (const Track& track : tracks_)
    drawings.push_back(drawTimeline(*track.timeline, window_, track.title));
  setDrawings(std::move(drawings));
}

void TimelineView::wheelEvent(QWheelEvent* event) {
  if (tracks_.empty()) return;
  constexpr double kNotch = 120;
  const QRectF plot = plotOf(0);
  panBy(-kPanStep * event->angleDelta().x() / kNotch);
  zoomBy(std::pow(kTimelineZoomStep, event->angleDelta().y() / kNotch),
         std::clamp((event->position().x() - plot.x()) / plot.width(), 0.0, 1.0));
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
  pressedAt_ = draggedTo_ = event->position();
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
  if (tracks_.empty()) return;
  panBy((draggedTo_.x() - event->position().x()) / plotOf(0).width());
  draggedTo_ = event->position();
}

void TimelineView::mouseReleaseEvent(QMouseEvent* event) {
  const QPointF at = event->position();
  if ((at - pressedAt_).manhattanLength() >= QApplication::startDragDistance()) return;
  for (size_t track = 0; track < tracks_.size(); ++track) {
    const QRectF plot = plotOf(track);
    if (!plot.contains(at)) continue;
    const timeline::Site* site =
        findSiteAt(*tracks_[track].timeline, window_,
                   {(at.x() - plot.x()) / plot.width(), (plot.bottom() - at.y()) / plot.height()});
    if (site != nullptr) emit callChosen(static_cast<int>(track), *site);
  }
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
  switch (event->key()) {
    case Qt::Key_Left: return panBy(-kPanStep);
    case Qt::Key_Right: return panBy(kPanStep);
    case Qt::Key_Equal:
    case Qt::Key_Plus: return zoomBy(kTimelineZoomStep);
    case Qt::Key_Minus: return zoomBy(1 / kTimelineZoomStep);
    case Qt::Key_Home: return zoomToFit();
    default: DrawingView::keyPressEvent(event);
  }
}

void TimelineView::resizeEvent(QResizeEvent* event) {
  if (event->size().width() != event->oldSize().width()) panBy(0);
}

}  // namespace tilescope
