#pragma once

#include "run/trial.h"

namespace tilescope {

/// One variant of a whole model, compiled and timed on one Device.
struct ModelRun {
  /// The cut of a compile.
  struct Cut {
    /// From GE's own dump, and not from our estimate.
    bool isExact = false;
    int64_t staticLaunches = 0;
    int64_t dynamicNodes = 0;
    bool operator==(const Cut&) const = default;
  };

  std::string id;
  std::string time;
  /// Equal for the runs that were sampled in turn.
  std::string batch;
  /// Unique in its batch, as "speech.onnx, threshold 6".
  std::string variant;
  /// Of the model's files.
  std::string modelHash;
  /// Those of `atc`, for each file in turn. Empty on the CPU.
  std::vector<std::string> flags;
  /// The shapes, and where the values came from.
  std::string inputs;
  std::string device;
  /// The processor that schedules the dynamic nodes.
  std::string host;
  /// With several sizes, a sample is the mean over the requests.
  Outcome outcome;
  std::optional<double> loadUs;
  /// Over the requests of a log, with each size at its median.
  std::optional<double> meanUs, p99Us;
  std::optional<Cut> cut;
  /// Of a compile that failed: `atc`'s code, and the node that its message names.
  std::string errorCode, errorNode;

  bool operator==(const ModelRun&) const = default;
};

void to_json(Json& json, const ModelRun& run);
Result<ModelRun> modelRunFromJson(const Json& json);

}  // namespace tilescope
