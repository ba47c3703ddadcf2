#pragma once

#include "op/drawing.h"
#include "tune/tuning.h"

namespace tilescope {

// Each drawing shows one device, since times of different ones are never ranked together.

/// Each screened time in order, and the best so far.
Drawing drawSearch(const Tuning& tuning, const std::string& device);

/// The best screened time for each pair of values of two knobs.
Drawing drawHeatMap(const Tuning& tuning, const std::string& device, const std::string& across,
                    const std::string& upwards);

/// Every sample of each finalist, side by side.
Drawing drawSamples(const Tuning& tuning, const std::string& device);

/// The knobs that took more than one value, those that mattered most first.
std::vector<std::string> variedKnobs(const Tuning& tuning);

/// What an emulator counted for each core; none for a trial without counts.
std::vector<Drawing> drawCounts(const Trial& trial, int64_t cores);

}  // namespace tilescope
