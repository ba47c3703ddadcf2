#include "draw/canvas.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tilescope {
namespace {

using Align = Canvas::Align;
using Tone = Drawing::Tone;

constexpr Canvas::Colour kInk = 0x1c2128;
constexpr Canvas::Colour kFrame = 0x9aa1aa;
constexpr double kGap = 6;

class Painter {
 public:
  Painter(const Drawing& drawing, double width, Canvas& canvas)
      : drawing_(drawing), canvas_(canvas), width_(width), line_(canvas.lineHeight()) {
    double left = 1;
    for (const auto& tick : drawing.y.ticks)
      left = std::max(left, canvas.textWidth(tick.label) + kGap);
    const double top = (drawing.y.title.empty() ? 1 : 2) * line_ + 3;
    plot_ = {left, top, std::max(1.0, width - left - kGap), static_cast<double>(drawing.height)};
  }

  double run() {
    canvas_.text({0, line_ / 2}, Align::Left, drawing_.title.text(), {}, true);
    canvas_.text({0, 1.5 * line_}, Align::Left, drawing_.y.title.text(), {}, false);
    if (drawing_.patches.empty()) canvas_.rect(plot_, 0xffffff, kFrame, {});
    for (const Drawing::Patch& patch : drawing_.patches) paintPatch(patch);
    for (const Drawing::Line& line : drawing_.lines) {
      std::vector<Drawing::Point> points;
      for (const Drawing::Point& point : line.points) points.push_back(place(point));
      canvas_.line(points, colourOf(line.tone, 1), 1.5);
    }
    for (const Drawing::Dot& dot : drawing_.dots) paintDot(dot);
    return paintLegend(paintAxes());
  }

  const Canvas::Rect& plot() const { return plot_; }

 private:
  Drawing::Point place(Drawing::Point at) const {
    return {plot_.x + at.x * plot_.width, plot_.y + (1 - at.y) * plot_.height};
  }

  void paintPatch(const Drawing::Patch& patch) {
    const Drawing::Point corner = place({patch.x, patch.y + patch.height});
    // A small buffer must still show, and regions must meet without a seam.
    const Canvas::Rect box{corner.x, corner.y,
                           std::max(patch.width * plot_.width, 1.0) + (patch.hasOutline ? 0 : 0.7),
                           std::max(patch.height * plot_.height, 1.0)};
    std::optional<Canvas::Colour> outline;
    if (patch.hasOutline && box.width > 3) {
      outline = patch.tone == Tone::Empty ? colourOf(Tone::Grey, 0.45) : colourOf(patch.tone, 1);
    }
    canvas_.rect(box, colourOf(patch.tone, patch.strength), outline, patch.tip);
    // Measuring text is slow, and a drawing may have thousands of slivers.
    if (box.width < kGap) return;
    if (!patch.caption.empty() && canvas_.textWidth(patch.caption) <= box.width + 2 * kGap) {
      canvas_.text({box.x + box.width / 2, box.y - line_ / 2}, Align::Centre, patch.caption, {},
                   false);
    }
    if (!patch.label.empty() && canvas_.textWidth(patch.label) + 4 <= box.width &&
        line_ <= box.height + 2) {
      canvas_.text({box.x + box.width / 2, box.y + box.height / 2}, Align::Centre, patch.label,
                   patch.tone == Tone::Empty
                       ? std::nullopt
                       : std::optional(patch.strength > 0.7 ? 0xffffff : kInk),
                   false);
    }
  }

  void paintDot(const Drawing::Dot& dot) {
    const Drawing::Point at = place(dot.at);
    if (dot.isMarked) canvas_.circle(at, 6, 0xffffff, {});
    canvas_.circle(at, dot.isMarked ? 4.5 : 2.2, colourOf(dot.tone, dot.isMarked ? 1 : 0.75),
                   dot.tip);
    if (dot.label.empty()) return;
    const bool fitsRight = at.x + 9 + canvas_.textWidth(dot.label) < plot_.x + plot_.width;
    // Clear of a line that runs through the dot.
    const double y = at.y + (at.y - 1.2 * line_ > plot_.y ? -0.6 : 0.7) * line_;
    canvas_.text({at.x + (fitsRight ? 9 : -9), y}, fitsRight ? Align::Left : Align::Right,
                 dot.label, {}, true);
  }

  /// Returns where they end. A label that would touch the one before it is left out.
  double paintAxes() {
    double lastY = -line_;
    for (const auto& tick : drawing_.y.ticks) {
      const double y = std::clamp(place({0, tick.at}).y, plot_.y + line_ / 3,
                                  plot_.y + plot_.height - line_ / 3);
      if (std::abs(y - lastY) < 0.9 * line_) continue;
      canvas_.text({plot_.x - kGap + 2, lastY = y}, Align::Right, tick.label, {}, false);
    }
    double bottom = plot_.y + plot_.height + 2;
    double taken = -kGap;
    for (const auto& tick : drawing_.x.ticks) {
      const double half = canvas_.textWidth(tick.label) / 2;
      const double x = std::min(std::max(place({tick.at, 0}).x, half), width_ - half);
      if (x - half < taken + kGap) continue;
      canvas_.text({x, bottom + line_ / 2}, Align::Centre, tick.label, {}, false);
      taken = x + half;
    }
    if (!drawing_.x.ticks.empty()) bottom += line_;
    if (drawing_.x.title.empty()) return bottom;
    canvas_.text({plot_.x + plot_.width / 2, bottom + line_ / 2}, Align::Centre,
                 drawing_.x.title.text(), {}, false);
    return bottom + line_;
  }

  double paintLegend(double top) {
    constexpr double kSwatch = 10;
    double x = plot_.x;
    for (const Drawing::Key& key : drawing_.legend) {
      const std::string text = key.meaning.text();
      const double width = kSwatch + 4 + canvas_.textWidth(text);
      if (x > plot_.x && x + width > width_) {
        x = plot_.x;
        top += line_;
      }
      const double middle = top + 2 + line_ / 2;
      canvas_.rect({x, middle - kSwatch / 2, kSwatch, kSwatch}, colourOf(key.tone, 0.5),
                   key.tone == Tone::Empty ? kFrame : colourOf(key.tone, 1), {});
      canvas_.text({x + kSwatch + 4, middle}, Align::Left, text, {}, false);
      x += width + 2 * kGap;
    }
    return top + (drawing_.legend.empty() ? 0 : line_ + 2);
  }

  const Drawing& drawing_;
  Canvas& canvas_;
  double width_;
  double line_;
  Canvas::Rect plot_{};
};

}  // namespace

Canvas::Colour colourOf(Drawing::Tone tone, double strength) {
  // Okabe and Ito's colours, which stay apart for colour-blind readers.
  constexpr std::array<Canvas::Colour, 7> kTones = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                    0x6b7380, 0xf1f3f5, 0xd55e00};
  Canvas::Colour mixed = 0;
  for (const int shift : {0, 8, 16}) {
    const double channel = (kTones[static_cast<size_t>(tone)] >> shift) & 0xff;
    mixed |= static_cast<Canvas::Colour>(std::lerp(255.0, channel, strength)) << shift;
  }
  return mixed;
}

Canvas::Rect plotAreaOf(const Drawing& drawing, double width, Canvas& canvas) {
  return Painter(drawing, width, canvas).plot();
}

double paint(const Drawing& drawing, double width, Canvas& canvas) {
  return Painter(drawing, width, canvas).run();
}

}  // namespace tilescope
