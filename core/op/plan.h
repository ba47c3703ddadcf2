#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/data_type.h"
#include "op/knob.h"
#include "soc/soc.h"
#include "timeline/estimate.h"

namespace tilescope {

struct PlanField {
  std::string name;
  int64_t value;
  Message reason;
  Origin origin = Origin::Tilescope;
};

struct CoreBuffer {
  std::string name;
  int64_t bytes;
  int64_t copies = 1;  ///< 2 when double-buffered.
  Memory memory = Memory::Ub;
};

struct TensorSpec {
  /// A workspace passes values from one step to the next, and comes after the other tensors.
  enum class Role : uint8_t { Input, Output, Workspace };

  std::string name;
  DataType type;
  int64_t elements;
  Role role = Role::Input;
  /// For a user's script, which gets an array of this shape. Empty for a flat one.
  std::vector<int64_t> shape;
  /// If not empty, the tensor's bytes, which are repeated until it is full.
  std::vector<uint8_t> content;
  /// For a tensor list: the addresses of these tensors follow `content`.
  std::vector<int64_t> addressesOf;
  /// The index of an earlier tensor that this one overwrites, or that it lies directly behind.
  int64_t inPlaceOf = -1, follows = -1;
  /// How many of an output's elements are defined; negative for all.
  int64_t checkedElements = -1;

  int64_t bytes() const;
  int64_t checked() const { return checkedElements < 0 ? elements : checkedElements; }
  bool operator==(const TensorSpec&) const = default;
};

/// Launches `entry` on `blocks` blocks; with no entry, zeroes the tensor `cleared`.
struct PlanStep {
  std::string entry;
  int64_t blocks = 0;
  /// What a block needs when the host runs it.
  int64_t hostScratchBytes = 0;
  /// What a block of SIMT or CUDA code needs.
  int64_t sharedBytes = 0;
  int64_t threads = 0;
  /// How many tensors an accelerator's kernel takes as parameters; negative for all.
  int64_t parameters = -1;
  int64_t cleared = -1;
};

/// The part of a Plan that a device needs. The steps run in order and are timed together.
struct Launch {
  std::vector<TensorSpec> tensors;
  std::vector<uint8_t> tiling;
  std::vector<PlanStep> steps;
  /// The programs that have the steps' entries; the first that loads is used. With none, the
  /// entries are functions of the vendor's library.
  std::vector<std::string> programs;
  /// If not empty, why the chip cannot run this.
  std::string unsupported;
  /// For the compiler, each as NAME=VALUE.
  std::vector<std::string> defines;
  /// For a user's script: a JSON object of the values that it may ask for by name.
  std::string scriptNames;

  /// The total size of the inputs and outputs.
  int64_t bytesMoved() const;
  /// Equal for launches that do the same.
  std::string hash() const;
};

/// A member of the tiling record: one value, or an array of `count`.
struct RecordField {
  std::string name;
  int64_t count = 0;
  DataType type = DataType::Int64;
};

/// What a tiler makes of a Workload, a SoC and a Config.
struct Plan {
  int64_t blockDim = 0;
  std::vector<PlanField> fields;
  std::vector<CoreBuffer> buffers;
  std::vector<Message> warnings;
  /// What each block works on, counted in `workUnit`.
  std::vector<int64_t> workPerCore;
  Message workUnit;
  /// The layout of `launch.tiling`.
  std::vector<RecordField> record;
  Launch launch;
  CoreKind coreKind = CoreKind::Vector;
  /// The vendor's struct that the record starts with, if any, and how many members it has.
  std::string vendorStruct;
  size_t vendorMembers = 0;
  /// By the operator's own model of the chip, which ranks its Plans and predicts none.
  std::optional<double> estimatedUs;
  /// That model's errors on published times, at the median and at the 90th percentile.
  double medianError = 0, ninetiethError = 0;
  /// What sets this operator's Plans apart, if the model of the pipes cannot see it.
  std::optional<timeline::BlindSpot> blindSpot;

  int64_t bytesIn(Memory memory) const;
  int64_t ubBytes() const { return bytesIn(Memory::Ub); }
  /// Those that its kind of core has, less a bias table that it leaves empty.
  std::vector<Memory> memories() const;

  /// `value` must have no padding.
  template <typename Value>
  void appendTiling(const Value& value) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(&value);
    for (size_t i = 0; i < sizeof value; ++i) launch.tiling.push_back(bytes[i]);
  }
  void nameMembers(const std::vector<RecordField>& members) {
    record.insert(record.end(), members.begin(), members.end());
  }
};

int64_t totalBytes(const std::vector<CoreBuffer>& buffers, Memory memory = Memory::Ub);

void to_json(Json& json, const Launch& launch);
Result<Launch> launchFromJson(const Json& json);
void to_json(Json& json, const Plan& plan);

}  // namespace tilescope
