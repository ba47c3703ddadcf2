#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "base/data_type.h"
#include "op/knob.h"

namespace tilescope {

struct PlanField {
  std::string name;
  int64_t value;
  Message reason;
  Origin origin = Origin::Tilescope;
};

struct UbBuffer {
  std::string name;
  int64_t bytes;
  int64_t copies = 1;  ///< 2 when double-buffered.
};

struct TensorSpec {
  std::string name;
  DataType type;
  int64_t elements;
  bool isOutput = false;

  int64_t bytes() const;
};

/// Launches `entry` on `blocks` blocks; with no entry, zeroes the tensor `cleared`.
struct PlanStep {
  std::string entry;
  int64_t blocks = 0;
  /// What a block needs when the host runs it.
  int64_t hostScratchBytes = 0;
  int64_t cleared = -1;
};

/// The part of a Plan that a device needs. The steps run in order and are timed together.
struct Launch {
  std::vector<TensorSpec> tensors;
  std::vector<uint8_t> tiling;
  std::vector<PlanStep> steps;

  template <typename Record>
  void appendTiling(const Record& record) {
    static_assert(std::has_unique_object_representations_v<Record>, "padding would be undefined");
    const auto* bytes = reinterpret_cast<const uint8_t*>(&record);
    for (size_t i = 0; i < sizeof record; ++i) tiling.push_back(bytes[i]);
  }
};

/// What a tiler makes of a Workload, a SoC and a Config.
struct Plan {
  int64_t blockDim = 0;
  std::vector<PlanField> fields;
  std::vector<UbBuffer> buffers;
  std::vector<Message> warnings;
  Launch launch;

  int64_t ubBytes() const;
};

int64_t totalBytes(const std::vector<UbBuffer>& buffers);

void to_json(Json& json, const Launch& launch);
Result<Launch> launchFromJson(const Json& json);
void to_json(Json& json, const Plan& plan);

}  // namespace tilescope
