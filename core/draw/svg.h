#pragma once

#include "draw/styles.h"
#include "op/drawing.h"

namespace tilescope {

std::string svgOf(const Analysis& analysis, const Picture& picture, const Colouring& colouring);

/// One under another.
std::string svgOf(const std::vector<Drawing>& drawings, double width = 720);

}  // namespace tilescope
