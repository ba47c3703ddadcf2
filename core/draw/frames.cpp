#include "draw/frames.h"

#include <algorithm>

namespace tilescope {
namespace {

constexpr double kFramePadding = 12;
constexpr double kGapBeside = 16;
constexpr double kGapBeneath = 28;

double topOf(const Box& box) { return box.center.y - box.height / 2; }
double bottomOf(const Box& box) { return box.center.y + box.height / 2; }

/// How far things must move to make way for a box that grows.
class Giving {
 public:
  Giving(const Box& before, const Box& after) : before_(before), after_(after) {}

  void makeWayBy(const Box& other) {
    const double clear = (after_.width + other.width) / 2 + kGapBeside;
    if (isBeneath(other)) {
      down_ = std::max(down_, bottomOf(after_) + kGapBeneath - topOf(other));
    } else if (isBeside(other)) {
      double& push = other.center.x < before_.center.x ? left_ : right_;
      push = std::max(push, clear - std::abs(other.center.x - before_.center.x));
    }
  }

  Point shiftOf(const Box& other) const {
    if (isBeneath(other)) return {0, down_};
    return {!isBeside(other) ? 0 : other.center.x < before_.center.x ? -left_ : right_, 0};
  }

 private:
  bool isBeneath(const Box& other) const { return topOf(other) > bottomOf(before_) + 1; }
  bool isBeside(const Box& other) const { return bottomOf(other) > topOf(before_) - 1; }

  Box before_, after_;
  double left_ = 0, right_ = 0, down_ = 0;
};

void move(Point& point, Point by) { point = {point.x + by.x, point.y + by.y}; }

/// The first two points of a curve and the last two go with the boxes at its ends.
std::span<Point> middleOf(Arrow& arrow) {
  return std::span(arrow.curve).subspan(2, arrow.curve.size() - 4);
}

}  // namespace

void growToHold(Diagram& diagram, size_t box, const Diagram& content) {
  const Box before = diagram.boxes[box];
  const double height = content.height + kFrameHeader + kFramePadding;
  const Box after{{before.center.x, topOf(before) + height / 2},
                  std::max(before.width, content.width + 2 * kFramePadding),
                  height};
  Giving giving(before, after);
  for (size_t other = 0; other < diagram.boxes.size(); ++other) {
    if (other != box) giving.makeWayBy(diagram.boxes[other]);
  }
  for (Arrow& arrow : diagram.arrows) {
    if (arrow.from == box || arrow.to == box) continue;
    for (const Point& point : middleOf(arrow)) {
      if (point.y <= bottomOf(before)) giving.makeWayBy({point});
    }
  }

  for (Arrow& arrow : diagram.arrows) {
    const Point start = arrow.from == box ? Point{0, height - before.height}
                                          : giving.shiftOf(diagram.boxes[arrow.from]);
    const Point end = arrow.to == box ? Point() : giving.shiftOf(diagram.boxes[arrow.to]);
    for (Point& point : middleOf(arrow))
      move(point,
           arrow.from == box && point.y <= bottomOf(before) + 1 ? start : giving.shiftOf({point}));
    for (Point& point : std::span(arrow.curve).first(2)) move(point, start);
    for (Point& point : std::span(arrow.curve).last(2)) move(point, end);
  }
  for (Box& other : diagram.boxes) move(other.center, giving.shiftOf(other));
  diagram.boxes[box] = after;

  double right = diagram.left + diagram.width;
  const auto include = [&](const Box& each) {
    diagram.left = std::min(diagram.left, each.center.x - each.width / 2);
    right = std::max(right, each.center.x + each.width / 2);
    diagram.height = std::max(diagram.height, bottomOf(each));
  };
  std::ranges::for_each(diagram.boxes, include);
  for (const Arrow& arrow : diagram.arrows) {
    for (const Point& point : arrow.curve) include({point});
  }
  diagram.width = right - diagram.left;
}

void placeInside(Diagram& diagram, size_t box, const Diagram& content) {
  const Box frame = diagram.boxes[box];
  const Point corner{frame.center.x - content.width / 2 - content.left,
                     topOf(frame) + kFrameHeader};
  const size_t first = diagram.boxes.size();
  for (const Box& inner : content.boxes) move(diagram.boxes.emplace_back(inner).center, corner);
  for (const Arrow& inner : content.arrows) {
    Arrow& arrow = diagram.arrows.emplace_back(inner);
    arrow.from += first;
    arrow.to += first;
    for (Point& point : arrow.curve) move(point, corner);
  }
}

}  // namespace tilescope
