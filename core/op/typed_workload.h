#pragma once

#include "op/operator.h"

namespace tilescope {

/// A workload as a user types it, after the operator's name.
struct WorkloadFlags {
  /// `shape`, `dtype`, `distribution`, `seed` and the operators' own arguments, where given.
  std::map<std::string, std::string> values;
  /// Each as NAME=FILE, or as FILE for the operator's first input.
  std::vector<std::string> inputs;

  /// Whether a size is a name or an expression.
  bool hasFreeSizes() const;
};

/// A shape or type that is not given is taken from the input files.
Result<Workload> typedWorkload(const OperatorSet& operators, std::string_view op,
                               const WorkloadFlags& flags);

/// Gives other input values to the workload of a node.
Result<Workload> withValues(const OperatorSet& operators, Workload work,
                            const WorkloadFlags& flags);

Result<FreeWorkload> typedFreeWorkload(std::string_view op, const WorkloadFlags& flags);

/// With `size` for the symbol `name`, and the input values of `flags`.
Result<Workload> boundWorkload(const OperatorSet& operators, const FreeWorkload& work,
                               const std::string& name, int64_t size, WorkloadFlags flags);

/// Reads what Workload::text writes: the operator, and its flags.
Result<std::pair<std::string, WorkloadFlags>> parseWorkloadText(std::string_view text);

}  // namespace tilescope
