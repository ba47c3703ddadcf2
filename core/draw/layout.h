#pragma once

#include <map>
#include <mutex>
#include <stop_token>
#include <vector>

#include "base/result.h"

namespace tilescope {

/// In points, with y running down.
struct Point {
  double x = 0, y = 0;
};

struct Box {
  Point center;
  double width = 0, height = 0;
};

struct Arrow {
  size_t from, to;
  /// Cubic Bézier pieces: a start, then three points for each.
  std::vector<Point> curve;
  /// It has no say in where the boxes go, and runs straight through them.
  bool isFree = false;
};

struct Diagram {
  /// Sources first, as far as possible; a large diagram is laid out in runs of this order.
  std::vector<Box> boxes;
  std::vector<Arrow> arrows;
  double width = 0, height = 0;
  /// Below 0 once a box has grown past the left edge.
  double left = 0;
};

/// Layouts by the sizes and arrows that they were made for, so the like layers of a model share
/// one. It may be used from several threads.
class LayoutCache {
 public:
  /// Gives each box its centre and each arrow its curve, top to bottom, by Graphviz's `dot` in a
  /// child process. No text goes to Graphviz, only sizes.
  Result<Diagram> layOut(const Diagram& diagram, const std::stop_token& stop = {});
  size_t size() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, Diagram> known_;
};

}  // namespace tilescope
