#pragma once

#include <string>

#include <QWidget>

namespace tilescope {

/// Returns the bytes of a ".svg", ".png" or ".pdf" file. Of a page with one graph, it shows the
/// whole group and its legend. Of another, it shows all that the page has, scrolled out of sight or
/// not.
std::string renderPage(QWidget& page, const std::string& format);

}  // namespace tilescope
