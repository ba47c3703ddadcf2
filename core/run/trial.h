#pragma once

#include <optional>
#include <string>
#include <vector>

#include "op/knob.h"
#include "op/workload.h"

namespace tilescope {

enum class Verdict : uint8_t { Ok, WrongResult, Unsupported, Failed, Crashed, Timeout };

std::string_view nameOf(Verdict verdict);
Result<Verdict> parseVerdict(std::string_view name);

/// What a time depends on, besides the Plan.
struct Provenance {
  std::string model;  ///< "AMD EPYC 7B13, 2 threads".
  std::string driver;
  std::string toolchain;
  std::string kernelHash;
  std::string version;  ///< Of Tilescope.

  bool operator==(const Provenance&) const = default;
};

/// What a worker reports.
struct Outcome {
  Verdict verdict = Verdict::Failed;
  std::string detail;  ///< Why the verdict is not `ok`.
  /// Empty unless the result is right and the device really measures time.
  std::vector<double> samplesUs;
  std::string stopReason;
  Provenance provenance;

  std::optional<double> medianUs() const;
  bool operator==(const Outcome&) const = default;
};

/// One Plan run on one Device.
struct Trial {
  std::string id;    ///< Unique across databases.
  std::string time;  ///< UTC, as 2026-01-31T12:00:00Z.
  Workload workload;
  std::string soc;
  Config config;
  std::string device;
  bool coldCache = true;
  Outcome outcome;

  bool operator==(const Trial&) const = default;
};

void to_json(Json& json, const Outcome& outcome);
Result<Outcome> outcomeFromJson(const Json& json);
void to_json(Json& json, const Trial& trial);
Result<Trial> trialFromJson(const Json& json);

}  // namespace tilescope
