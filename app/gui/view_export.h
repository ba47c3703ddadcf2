#pragma once

#include <QWidget>
#include <filesystem>

#include "base/result.h"

namespace tilescope {

/// As `.svg`, `.png` or `.pdf`. Of a page with one graph, the whole group and its legend; of
/// another, all that it has, scrolled out of sight or not.
Result<std::string> renderPage(QWidget& page, const std::filesystem::path& name);

}  // namespace tilescope
