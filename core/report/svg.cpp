#include <fmt/core.h>

#include "report/canvas.h"
#include "report/exports.h"
#include "report/markup.h"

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
  return fmt::format(
      R"svg(<path d="{}" fill="none" stroke="#79808a" marker-end="url(#head)"{}/>)svg"
      "\n",
      path, isDashed ? R"( stroke-dasharray="4 3")" : "");
}

std::string nodeOf(const NodeLook& look, const Box& box, const std::string& fullName) {
  // A nested <svg> clips text that is too long for the box.
  return fmt::format(
      R"(<svg x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{}</title>)"
      R"(<rect x="0.5" y="0.5" width="{:.1f}" height="{:.1f}" rx="5" fill="{}" stroke="{}"/>{}{}{}{}</svg>)"
      "\n",
      box.center.x - box.width / 2, box.center.y - box.height / 2, box.width, box.height,
      escapeMarkup(fullName + " " + look.shape), box.width - 1, box.height - 1, look.colors.fill,
      look.colors.line, textAt(8, 16, look.title, R"(font-weight="bold")"),
      textAt(box.width - 8, 16, look.badge,
             fmt::format(R"(text-anchor="end" font-weight="bold" fill="{}")", look.colors.line)),
      textAt(8, 30, look.subtitle), textAt(8, 44, look.shape, R"(fill="#4d5560")"));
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

std::string svgOf(const Analysis& analysis, const Picture& picture, const NodeTimes& times) {
  const Diagram& diagram = picture.diagram;
  std::string svg =
      opening(diagram.width, diagram.height) +
      R"(<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" )"
      R"(markerHeight="7" orient="auto"><path d="M0,0 8,4 0,8z" fill="#79808a"/></marker>)"
      "\n";
  for (size_t i = 0; i < diagram.arrows.size(); ++i)
    svg += arrowOf(diagram.arrows[i], picture.isDashed[i]);
  for (size_t i = 0; i < diagram.boxes.size(); ++i) {
    svg += nodeOf(lookOf(analysis, picture.nodes[i], times), diagram.boxes[i],
                  analysis.graph().pathOf(picture.nodes[i]));
  }
  return svg + "</svg>\n";
}

std::string svgOf(const Chart& chart) {
  constexpr double kBase = 170;
  constexpr double kTallest = 125;
  constexpr double kNarrowest = 420;
  size_t longest = 0;
  for (const Chart::Bar& bar : chart.bars)
    longest = std::max({longest, bar.label.size(), bar.valueText.size()});
  const double pitch = static_cast<double>(longest) * 7 + 16;
  std::string svg =
      opening(std::max(pitch * static_cast<double>(chart.bars.size()), kNarrowest), kBase + 20) +
      textAt(0, 12, chart.title.text(), R"(font-weight="bold")");
  double middle = pitch / 2;
  for (const Chart::Bar& bar : chart.bars) {
    const double height = kTallest * bar.value / chart.tallest();
    const NodeColors colors = colorsOf(bar.isMarked ? Placement::Static : Placement::Neither, 1);
    svg += fmt::format(
        R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" stroke="{}"/>)",
        middle - pitch * 0.35, kBase - height, pitch * 0.7, height, colors.fill, colors.line);
    svg += textAt(middle, kBase - height - 5, bar.valueText, R"(text-anchor="middle")");
    svg += textAt(middle, kBase + 15, bar.label, R"(text-anchor="middle")") + "\n";
    middle += pitch;
  }
  return svg + "</svg>\n";
}

}  // namespace tilescope
