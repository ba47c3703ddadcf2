#pragma once

#include "partition/gears.h"
#include "partition/sweep.h"

namespace tilescope {

/// A bar for each of a few choices. The report draws it as SVG, and the window as a widget.
struct Chart {
  struct Bar {
    std::string label;
    double value;
    std::string valueText;
    bool isMarked = false;
  };

  Message title;
  std::vector<Bar> bars;

  /// Positive, so that heights can be divided by it.
  double tallest() const;
};

/// Bar i is row i of the sweep; the recommended one is marked.
Chart sweepChart(const Sweep& sweep);
/// Bar i is the waste with i + 1 gears; the last is marked.
Chart wasteChart(const GearPlan& plan);

}  // namespace tilescope
