#pragma once

#include "op/operator.h"
#include "partition/analysis.h"

namespace tilescope {

/// At least one. An error says why the node cannot be run: such as `no_kernel`, or `free_shape`
/// with what to bind.
Result<std::vector<Match>> matchNode(const Analysis& analysis, NodeId id,
                                     const OperatorSet& operators);

/// That of the node's input `operand`; by default the first that has one.
Result<Workload> workloadOf(const Analysis& analysis, NodeId id, const OperatorSet& operators,
                            std::optional<int64_t> operand = {});

/// The same with the node's sizes as expressions, where its operator can plan with those.
Result<FreeWorkload> freeWorkloadOf(const Analysis& analysis, NodeId id,
                                    const OperatorSet& operators,
                                    std::optional<int64_t> operand = {});

/// The distinct workloads of a graph under one or more bindings.
struct GraphWorkloads {
  struct Entry {
    Workload workload;
    /// A node is listed once, however many bindings give it this workload.
    std::vector<NodeId> nodes;
    /// Read and written by one run.
    int64_t bytes = 0;
    /// What a profile gives its nodes.
    double profiledUs = 0;
  };
  /// Nodes of an operator that has a kernel, which cannot be run for one reason.
  struct Obstacle {
    Error error;
    std::vector<NodeId> nodes;
  };

  std::vector<Entry> entries;
  std::vector<Obstacle> obstacles;
};

/// Heaviest first: by `timesUs`, which is by node and may be empty, and then by bytes moved.
GraphWorkloads findWorkloads(std::span<const Analysis> analyses, const OperatorSet& operators,
                             std::span<const double> timesUs = {});

}  // namespace tilescope
