#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "op/knob.h"
#include "op/workload.h"
#include "timeline/estimate.h"
#include "timeline/timeline.h"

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
  std::string version;  ///< Tilescope's release.

  bool operator==(const Provenance&) const = default;
};

/// What one core did, as an emulator counts it.
struct CoreCounts {
  int64_t copiesIn, bytesIn;
  int64_t copiesOut, bytesOut;
  int64_t vectorCalls, vectorElements;
  int64_t scalarAccesses;

  bool operator==(const CoreCounts&) const = default;
};

/// What a worker reports.
struct Outcome {
  Verdict verdict = Verdict::Failed;
  /// Why the verdict is not `ok`; or what an `ok` does not cover.
  std::string detail;
  /// Empty unless the result is right and the device really measures time.
  std::vector<double> samplesUs;
  std::string stopReason;
  Provenance provenance;
  std::vector<CoreCounts> counts;
  /// What the compiler said, and what the kernel printed on an emulator. Neither is stored.
  std::string log, output;
  /// By a model of the chip. It is kept apart from the samples, and never ranked with them.
  std::optional<timeline::Estimate> estimate;
  /// Only if it was asked for, and then also up to a finding. It is not stored.
  std::shared_ptr<const timeline::Timeline> timeline;

  std::optional<double> medianUs() const;
  /// Nothing if a blind spot of the model carries the work.
  std::optional<double> rankedEstimateUs() const;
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
  /// Launch::hash; empty in a trial of release 0.1.
  std::string planHash;
  /// `run`, or a search's `screen` and `final`.
  std::string phase = "run";
  /// Equal for trials that were sampled in turn; empty for one that ran alone.
  std::string batch;

  /// Whether it would end the same way again. A crash or a time-out may have been the machine's.
  bool isSettled() const { return outcome.verdict <= Verdict::Unsupported; }
  /// The name of the vendor's kernel; empty for one of ours.
  std::string vendorKernel() const;
  bool operator==(const Trial&) const = default;
};

/// For `Trial::id` and `Trial::time`.
std::string newRecordId();
std::string currentTime();

/// The distinct details of the trials that are `ok`.
std::vector<Message> caveatsOf(const std::vector<Trial>& trials);

/// What stands for the vendor's kernel where ours has its knobs.
Config vendorConfig(const std::string& name);

// The readers may throw Json::exception.
void from_json(const Json& json, Provenance& provenance);
void from_json(const Json& json, CoreCounts& counts);

void to_json(Json& json, const Provenance& provenance);
void to_json(Json& json, const CoreCounts& counts);
void to_json(Json& json, const Outcome& outcome);
Result<Outcome> outcomeFromJson(const Json& json);
void to_json(Json& json, const Trial& trial);
Result<Trial> trialFromJson(const Json& json);

/// "cpu, cold cache"; the name alone for a trial without a time or an estimate.
std::string deviceText(const Trial& trial);

}  // namespace tilescope
