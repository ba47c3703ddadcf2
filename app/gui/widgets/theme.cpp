#include "gui/widgets/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QToolTip>

#include "draw/canvas.h"

namespace tilescope {
namespace {

class TintedIcon final : public QIconEngine {
 public:
  explicit TintedIcon(QByteArray svg) : svg_(std::move(svg)) {}

  QIconEngine* clone() const override { return new TintedIcon(svg_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
             QIcon::State /*state*/) override {
    const QColor ink = QApplication::palette().color(
        mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::WindowText);
    QSvgRenderer(QByteArray(svg_).replace("currentColor", ink.name().toLatin1()))
        .render(painter, rect);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap image(size);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    paint(&painter, image.rect(), mode, state);
    return image;
  }

 private:
  QByteArray svg_;
};

/// Fusion outlines a check box in a darker window colour, which a dark theme hides.
class Style final : public QProxyStyle {
 public:
  Style() : QProxyStyle("Fusion") {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (element != PE_IndicatorCheckBox || !isDark(option->palette)) return;
    painter->save();
    painter->setPen(option->palette.color(QPalette::PlaceholderText));
    painter->setBrush(Qt::NoBrush);
    painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
    painter->restore();
  }
};

}  // namespace

void applyTheme(Theme theme) {
  const auto pick = [&](QRgb light, QRgb dark) {
    return QColor(theme == Theme::Dark ? dark : light);
  };
  QPalette palette(pick(0xf3f4f6, 0x353a42), pick(0xf0f1f3, 0x2a2e35));
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, pick(0x1c2128, 0xe4e7eb));
    palette.setColor(QPalette::Disabled, role, pick(0xa2a8b0, 0x757c86));
  }
  palette.setColor(QPalette::Base, pick(0xffffff, 0x1d2026));
  palette.setColor(QPalette::AlternateBase, pick(0xf6f7f9, 0x24282f));
  palette.setColor(QPalette::ToolTipBase, pick(0xffffff, 0x353a42));
  palette.setColor(QPalette::PlaceholderText, pick(0x626a75, 0x9aa1ab));
  palette.setColor(QPalette::Highlight, pick(0x0b63a5, 0x2f7fc1));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Link, pick(0x0b63a5, 0x7dbcf0));
  QApplication::setStyle(new Style);
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
}

QPalette alertPalette() {
  QPalette alert;
  alert.setColor(QPalette::Highlight, QColor(colourOf(Drawing::Tone::Alert, 1)));
  alert.setColor(QPalette::Base, QColor(colourOf(Drawing::Tone::Alert, 0.3)));
  alert.setColor(QPalette::Text, Qt::black);
  return alert;
}

bool isDark(const QPalette& palette) { return palette.color(QPalette::Base).lightness() < 128; }

Paint::Paint(const NodeColours& colours, const QPalette& palette)
    : fill(colours.fill), line(colours.line) {
  if (!isDark(palette)) return;
  // The deeper a fill is on white, the brighter it is here.
  fill.setHslF(fill.hslHueF(), 0.55F * fill.hslSaturationF(),
               0.16F + 0.7F * (1 - fill.lightnessF()));
  line.setHslF(line.hslHueF(), 0.85F * line.hslSaturationF(), 0.68F);
}

QIcon iconNamed(const QString& name) {
  QFile file(":/icons/" + name + ".svg");
  return file.open(QIODevice::ReadOnly) ? QIcon(new TintedIcon(file.readAll())) : QIcon();
}

}  // namespace tilescope
