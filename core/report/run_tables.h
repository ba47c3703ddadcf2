#pragma once

// Plans and trials, for reading.

#include "op/plan.h"
#include "report/table.h"
#include "run/trial.h"

namespace tilescope {

Table knobTable(const std::vector<Knob>& knobs, const Config& config);
Table fieldTable(const Plan& plan);
Table bufferTable(const Plan& plan);
/// In the order given; times from different devices or cache states are never ranked.
Table trialTable(const std::vector<Trial>& trials);
/// Each distinct device and toolchain once.
Table provenanceTable(const std::vector<Trial>& trials);

/// "1 to 72", or the choices.
Message rangeText(const Knob& knob);

}  // namespace tilescope
