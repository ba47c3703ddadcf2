#pragma once

#include <QPainter>

#include "gui/state/navigator.h"

namespace tilescope {

/// A region behind the boxes of each cluster. Boxes that a short edge joins share one.
class ClusterOutlines {
 public:
  ClusterOutlines() = default;
  /// There are none unless the picture has several clusters to tell apart.
  explicit ClusterOutlines(const Navigator& navigator);

  size_t size() const { return outlines_.size(); }
  /// Only what touches `exposed`, which is in the scene's coordinates.
  void paint(QPainter& painter, const QRectF& exposed, const QPalette& palette) const;

 private:
  struct Region {
    NodeColours colours;
    /// Its boxes, and the bridges between them.
    std::vector<QRectF> shapes;
  };

  std::map<int32_t, Region> outlines_;
};

}  // namespace tilescope
