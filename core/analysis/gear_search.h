#pragma once

#include "analysis/gears.h"

namespace tilescope {

struct Demand {
  Gear sizes;
  double count;
};

double elementsOf(const Gear& gear);
bool covers(const Gear& gear, const Gear& sizes);

/// The best 1, 2, … `budget` gears for sorted demands of which each covers those before it.
std::vector<std::vector<Gear>> optimalGears(const std::vector<Demand>& demands, size_t budget);

/// Good gears for any demands: added greedily, each then shrunk to the demands that it serves.
std::vector<std::vector<Gear>> greedyGears(const std::vector<Demand>& demands, size_t budget);

/// The index of the smallest gear that covers `sizes`; one must.
size_t gearFor(const std::vector<Gear>& gears, const Gear& sizes);

}  // namespace tilescope
