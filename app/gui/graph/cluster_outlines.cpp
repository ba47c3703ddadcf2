#include "gui/graph/cluster_outlines.h"

#include "gui/widgets/theme.h"

namespace tilescope {
namespace {

constexpr double kRegionPadding = 6;

QRectF rectOf(const Box& box) {
  return {box.center.x - box.width / 2, box.center.y - box.height / 2, box.width, box.height};
}

/// The gap between a box and one right beneath it, as far as they overlap.
std::optional<QRectF> bridgeBetween(const QRectF& upper, const QRectF& lower) {
  // A longer one could run through a box of another cluster.
  constexpr double kLongestBridge = 70;
  const double left = std::max(upper.left(), lower.left());
  const double right = std::min(upper.right(), lower.right());
  const double gap = lower.top() - upper.bottom();
  if (left >= right || gap < 0 || gap > kLongestBridge) return std::nullopt;
  return QRectF(QPointF(left, upper.center().y()), QPointF(right, lower.center().y()));
}

QColor blend(const QColor& from, const QColor& to, float share) {
  return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share),
                          std::lerp(from.greenF(), to.greenF(), share),
                          std::lerp(from.blueF(), to.blueF(), share));
}

}  // namespace

ClusterOutlines::ClusterOutlines(const Navigator& navigator) {
  const Picture* picture = navigator.picture();
  if (picture == nullptr) return;
  // A group that is open in place has a frame already.
  const auto clusterAt = [&](size_t box) {
    return picture->boxes[box].firstInside ? kNone : navigator.styles()[box].cluster;
  };
  for (size_t index = 0; index < picture->boxes.size(); ++index) {
    if (clusterAt(index) == kNone) continue;
    Region& region = outlines_[clusterAt(index)];
    region.colours = navigator.styles()[index].colours;
    region.shapes.push_back(rectOf(picture->diagram.boxes[index]));
  }
  for (const Arrow& arrow : picture->diagram.arrows) {
    if (clusterAt(arrow.from) == kNone || clusterAt(arrow.from) != clusterAt(arrow.to)) continue;
    if (const auto bridge = bridgeBetween(rectOf(picture->diagram.boxes[arrow.from]),
                                          rectOf(picture->diagram.boxes[arrow.to])))
      outlines_[clusterAt(arrow.from)].shapes.push_back(*bridge);
  }
  if (outlines_.size() < 2) outlines_.clear();
}

void ClusterOutlines::paint(QPainter& painter, const QRectF& exposed,
                            const QPalette& palette) const {
  const QRectF near = exposed.marginsAdded(QMarginsF() + 2 * kRegionPadding);
  painter.setPen(Qt::NoPen);
  const QColor page = palette.color(QPalette::Base);
  for (const auto& [cluster, region] : outlines_) {
    const QColor line = Paint(region.colours, palette).line;
    // Painting the shapes a little larger first leaves a line around their union.
    for (const auto& [colour, growth] :
         {std::pair(blend(page, line, 0.55F), 1.2), {blend(page, line, 0.07F), 0.0}}) {
      painter.setBrush(colour);
      const double padding = kRegionPadding + growth;
      for (const QRectF& shape : region.shapes) {
        if (near.intersects(shape))
          painter.drawRoundedRect(shape.marginsAdded(QMarginsF() + padding), padding + 4,
                                  padding + 4);
      }
    }
  }
}

}  // namespace tilescope
