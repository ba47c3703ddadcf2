#pragma once

#include "op/operator.h"

namespace tilescope {

/// The value of a switch that is given.
inline constexpr std::string_view kSwitchIsOn = "true";

/// A workload as a user types it, after the operator's name.
struct WorkloadArguments {
  /// `shape`, `dtype`, `distribution`, `seed` and the operators' own arguments, where given.
  std::map<std::string, std::string> values;
  /// Each as NAME=FILE, or as FILE for the operator's first input.
  std::vector<std::string> inputs;

  /// Whether a size is a name or an expression.
  bool hasFreeSizes() const;
};

/// A shape or type that is not given is taken from the input files.
Result<Workload> typedWorkload(const OperatorSet& operators, std::string_view op,
                               const WorkloadArguments& given);

/// Gives other input values to the workload of a node.
Result<Workload> withValues(const OperatorSet& operators, Workload work,
                            const WorkloadArguments& given);

Result<FreeWorkload> typedFreeWorkload(const Operator& op, const WorkloadArguments& given);

/// With `size` for the symbol `name`, and the input values of `given`.
Result<Workload> boundWorkload(const OperatorSet& operators, const FreeWorkload& work,
                               const std::string& name, int64_t size, WorkloadArguments given);

/// Reads what Workload::text writes: the operator, and its arguments.
Result<std::pair<std::string, WorkloadArguments>> parseWorkloadText(std::string_view text);

}  // namespace tilescope
