#include <fmt/format.h>

#include <algorithm>

#include "draw/canvas.h"
#include "draw/markup.h"
#include "draw/svg.h"

namespace tilescope {
namespace {

std::string opening(double width, double height) {
  constexpr double kMargin = 4;
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0:.0f}" height="{1:.0f}" )"
      R"(viewBox="-{2} -{2} {0:.0f} {1:.0f}" font-family="sans-serif" font-size="11" fill="#1c2128">)"
      "\n",
      width + 2 * kMargin, height + 2 * kMargin, kMargin);
}

std::string textAt(double x, double y, std::string_view text, std::string_view attributes = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", x, y, attributes,
                     escapeMarkup(text));
}

std::string arrowOf(const Arrow& arrow, bool isDashed) {
  std::string path;
  for (const Point& point : arrow.curve) {
    path += fmt::format("{}{:.1f},{:.1f}",
                        path.empty()                ? "M"
                        : &point == &arrow.curve[1] ? "C"
                                                    : " ",
                        point.x, point.y);
  }
  // Qt, which makes the PDF, draws no markers.
  const Point tip = arrow.curve.back();
  return fmt::format(
      R"(<path d="{}" fill="none" stroke="#79808a"{}/><path d="M{:.1f},{:.1f} l-3,-6 h6z" fill="#79808a"/>)"
      "\n",
      path, isDashed ? R"( stroke-dasharray="4 3")" : "", tip.x, tip.y);
}

/// SVG cannot clip a line of text, and the reader's font is not known.
std::string fitted(const std::string& text, double width) {
  auto end = static_cast<size_t>(width / 6.2);
  if (text.size() <= end + 2) return text;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return text.substr(0, end) + "…";
}

std::string boxOf(const NodeStyle& style, const Box& box, const std::string& fullName) {
  return fmt::format(
      R"svg(<g transform="translate({:.1f} {:.1f})"><title>{}</title>)svg"
      R"(<rect width="{:.1f}" height="{:.1f}" rx="5" fill="{}" stroke="{}" stroke-width="{}"/>{}{}{}{}{}{}</g>)"
      "\n",
      box.center.x - box.width / 2, box.center.y - box.height / 2,
      escapeMarkup(fullName + " " + style.detail), box.width, box.height, style.colours.fill,
      style.colours.line, style.shares.empty() ? 1 : 2.5,
      textAt(8, 16, style.title, R"(font-weight="bold")"),
      textAt(box.width - 8, 16, style.badge,
             fmt::format(R"(text-anchor="end" font-weight="bold" fill="{}")", style.colours.line)),
      textAt(8, 30, fitted(style.subtitle, box.width - 16)),
      textAt(8, 44, fitted(style.detail, box.width - 16), R"(fill="#4d5560")"),
      style.parameters.empty()
          ? ""
          : textAt(8, 58, fitted(style.parameters, box.width - 16), R"(fill="#4d5560")"),
      style.stripe == nullptr
          ? ""
          : fmt::format(R"(<rect x="1" y="3" width="4" height="{:.1f}" fill="{}"/>)",
                        box.height - 6, style.stripe));
}

class SvgCanvas final : public Canvas {
 public:
  std::string take() { return std::exchange(svg_, {}); }

  double lineHeight() const override { return 15; }
  /// The reader's font is not known, so this errs on the wide side.
  double textWidth(const std::string& text) const override {
    return 6.6 * static_cast<double>(text.size());
  }

  void rect(const Rect& box, Colour fill, std::optional<Colour> outline,
            const Message& tip) override {
    svg_ += fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="#{:06x}"{}>{}</rect>)",
        box.x, box.y, box.width, box.height, fill,
        outline ? fmt::format(R"( stroke="#{:06x}")", *outline) : "", titleOf(tip));
  }

  void circle(Point centre, double radius, Colour fill, const Message& tip) override {
    svg_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="#{:06x}">{}</circle>)",
                        centre.x, centre.y, radius, fill, titleOf(tip));
  }

  void line(std::span<const Point> points, Colour colour, double width) override {
    svg_ += fmt::format(R"(<polyline fill="none" stroke="#{:06x}" stroke-width="{}" points=")",
                        colour, width);
    for (const Point& point : points) svg_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
    svg_ += "\"/>";
  }

  void text(Point at, Align align, const std::string& text, std::optional<Colour> colour,
            bool isBold) override {
    if (text.empty()) return;
    std::string style = align == Align::Left    ? ""
                        : align == Align::Right ? R"(text-anchor="end")"
                                                : R"(text-anchor="middle")";
    if (colour) style += fmt::format(R"( fill="#{:06x}")", *colour);
    svg_ += textAt(at.x, at.y + 4, text, style + (isBold ? R"( font-weight="bold")" : ""));
  }

 private:
  static std::string titleOf(const Message& tip) {
    return tip.empty() ? "" : "<title>" + escapeMarkup(tip.text()) + "</title>";
  }

  std::string svg_;
};

}  // namespace

std::string svgOf(const std::vector<Drawing>& drawings, double width) {
  constexpr double kSpacing = 14;
  SvgCanvas canvas;
  std::string groups;
  double top = 0;
  for (const Drawing& drawing : drawings) {
    const double height = paint(drawing, width, canvas);
    groups += fmt::format("<g transform=\"translate(0 {:.0f})\">{}</g>\n", top, canvas.take());
    top += height + kSpacing;
  }
  return opening(width, top) + groups + "</svg>\n";
}

std::string svgOf(const Analysis& analysis, const Picture& picture, const Colouring& colouring) {
  const Diagram& diagram = picture.diagram;
  std::string svg = opening(diagram.width, diagram.height);
  for (size_t i = 0; i < diagram.arrows.size(); ++i) {
    if (!diagram.arrows[i].isFree)
      svg += arrowOf(diagram.arrows[i], picture.links[i].tensor == kNone);
  }
  std::vector<NodeStyle> styles =
      stylesOf(analysis, picture, colouring, {analysis.graph(), analysis.shapes()});
  for (size_t i = 0; i < diagram.boxes.size(); ++i) {
    const Picture::Box& box = picture.boxes[i];
    if (box.hiddenEdges > 0)
      styles[i].detail = Message("{} edges not drawn", box.hiddenEdges).text();
    svg += boxOf(styles[i], diagram.boxes[i],
                 box.item.node != kNone ? analysis.graph().pathOf(box.item.node) : styles[i].title);
  }
  return svg + "</svg>\n";
}

}  // namespace tilescope
