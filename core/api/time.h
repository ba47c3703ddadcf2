#pragma once

#include "api/choices.h"
#include "model/time_spec.h"
#include "model/timing_outcome.h"

namespace tilescope::api {

struct TimeRequest {
  /// An ONNX file or a session of one, an .om, or a folder that `fix` wrote.
  Source source;
  /// More of those but sessions, to compare with the first.
  std::vector<std::filesystem::path> others;
  TimeOptions options;
  std::filesystem::path sessionFile;
};

struct TimeResult {
  TimingOutcome outcome;
  /// What a session keeps of it.
  SessionTiming record;
  std::vector<Message> warnings;
  /// False if a variant is wrong or has failed, or if none could be run.
  bool passes = false;
};

/// Compiles whole models where the device needs that, checks their outputs, and times them in turn.
Result<TimeResult> time(Services& services, const TimeRequest& request,
                        const Monitor& monitor = {});

std::string jsonOf(const TimeResult& result);

}  // namespace tilescope::api
