#pragma once

// What became of one run, for reading.

#include "run/trial.h"

namespace tilescope {

/// "Passed on cpu: 1.20 ms, measured", or how it failed.
Message verdictHeadline(const Trial& trial);

/// The whole message of a failure. For a kernel that passed, its time against those of the
/// `others` that can be compared with it: the default tiling's and the vendor's.
std::vector<Message> verdictDetails(const Trial& trial, const Config& defaults,
                                    const std::vector<Trial>& others);

/// "840 µs", "12.3 ms" or "1.20 s".
std::string durationText(double microseconds);

}  // namespace tilescope
