#pragma once

#include <optional>
#include <span>

#include "op/drawing.h"

namespace tilescope {

/// What a Drawing is painted on, in pixels from the top left. Colours are 0xRRGGBB.
class Canvas {
 public:
  using Point = Drawing::Point;
  using Colour = uint32_t;
  struct Rect {
    double x, y, width, height;
  };
  enum class Align : uint8_t { Left, Centre, Right };

  virtual ~Canvas() = default;

  virtual double lineHeight() const = 0;
  virtual double textWidth(const std::string& text) const = 0;

  virtual void rect(const Rect& box, Colour fill, std::optional<Colour> outline,
                    const Message& tip) = 0;
  virtual void circle(Point centre, double radius, Colour fill, const Message& tip) = 0;
  virtual void line(std::span<const Point> points, Colour colour, double width) = 0;
  /// `at` is halfway up the text. With no colour, that of the page's text.
  virtual void text(Point at, Align align, const std::string& text, std::optional<Colour> colour,
                    bool isBold) = 0;
};

/// Returns the height that it took.
double paint(const Drawing& drawing, double width, Canvas& canvas);

/// The part inside the axes, where `paint` puts the positions from 0 to 1.
Canvas::Rect plotAreaOf(const Drawing& drawing, double width, Canvas& canvas);

/// From white, at strength 0, to the tone itself.
Canvas::Colour colourOf(Drawing::Tone tone, double strength);

}  // namespace tilescope
