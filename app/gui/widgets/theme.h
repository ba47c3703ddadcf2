#pragma once

#include <QColor>
#include <QIcon>
#include <QPalette>

#include "draw/styles.h"

namespace tilescope {

enum class Theme : uint8_t { Light, Dark };

void applyTheme(Theme theme);
/// For a field whose value has been refused.
QPalette alertPalette();
bool isDark(const QPalette& palette);

/// A box's colours, which the core gives for a white page.
struct Paint {
  Paint(const NodeColours& colours, const QPalette& palette);
  QColor fill, line;
};

/// One of resources/icons, sharp at any scale and in the colour of the text.
QIcon iconNamed(const QString& name);

}  // namespace tilescope
