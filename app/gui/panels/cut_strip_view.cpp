#include "gui/panels/cut_strip_view.h"

#include "gui/state/overview_controller.h"
#include "gui/widgets/drawing_view.h"

namespace tilescope {

QWidget* makeCutStrip(const char* name, Controller& controller) {
  auto* strip = new DrawingView(name);
  strip->setCursor(Qt::PointingHandCursor);
  const OverviewController& overview = controller.overview();
  QObject::connect(&overview, &OverviewController::changed, strip, [strip, &overview] {
    const Drawing& drawing = overview.current().strip.drawing;
    strip->setDrawings(drawing.patches.empty() ? std::vector<Drawing>() : std::vector{drawing});
  });
  QObject::connect(strip, &DrawingView::patchChosen, strip,
                   [&](int patch) { controller.select(overview.current().strip.nodes[patch]); });
  return strip;
}

}  // namespace tilescope
