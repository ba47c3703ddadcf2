#pragma once

// Plans and trials, for reading.

#include "op/free_tiling.h"
#include "report/table.h"
#include "run/device_status.h"

namespace tilescope {

/// What the Plan warns of. What it shares with the `usual` one is no fault of the user's knobs, and
/// is only a note.
std::vector<Message> planRemarks(const Plan& plan, const Plan* usual);

Table knobTable(const std::vector<Knob>& knobs, const Config& config);
Table fieldTable(const Plan& plan);
/// The fields, with the values of another Plan beside them.
Table fieldTable(const Plan& plan, const Plan& pinned);
Table symbolicPlanTable(const FreeTiling& tiling);
/// A sentence for each of its limits.
std::vector<Message> limitsText(const FreeTiling& tiling);
Table bufferTable(const Plan& plan);
/// In the order given; times from different devices or cache states are never ranked.
Table trialTable(const std::vector<Trial>& trials);
/// Of one workload: the five fastest on each device, with only the knobs in which they differ.
Table bestTrialTable(std::vector<Trial> trials);
/// What an emulator counted, over all cores; no rows for another trial.
Table countTable(const Trial& trial);
/// Each distinct device and toolchain once.
Table provenanceTable(const std::vector<Trial>& trials);

Table socTable(const std::vector<Soc>& socs);
Table deviceTable(const std::vector<DeviceStatus>& devices);

/// "1 to 72", or the choices.
Message rangeText(const Knob& knob);

}  // namespace tilescope
