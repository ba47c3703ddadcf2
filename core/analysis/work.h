#pragma once

#include "analysis/analysis.h"

namespace tilescope {

/// What running some nodes once takes. A multiplication and an addition are two FLOPs, and the
/// bytes are those of every input and output.
struct Work {
  double flops = 0;
  double bytes = 0;
  /// Some size had to be assumed, so the figures are estimates.
  bool assumesSizes = false;

  Work& operator+=(const Work& other) {
    flops += other.flops;
    bytes += other.bytes;
    assumesSizes |= other.assumesSizes;
    return *this;
  }
};

/// A size that is not known counts as this, as 1 for a batch, or as the top of its range.
inline constexpr int64_t kAssumedSize = 128;

/// The body of a Loop counts once.
struct GraphWork {
  /// Zero for the nodes that are neither static nor dynamic.
  std::vector<Work> nodes;
  Work total;

  /// The share of the nodes stands in if the graph does no arithmetic.
  double staticFlopsShare = 1;

  Work of(const std::vector<NodeId>& ids) const;
};

GraphWork countWork(const Analysis& analysis);

/// For every node, whether GE would run it or not.
std::vector<Work> countNodeWork(const Graph& graph, const Shapes& shapes);

/// For every tensor. One of unknown rank counts as a list.
std::vector<double> countTensorBytes(const Graph& graph, const Shapes& shapes);

/// "1.25 GB", for the unit "B".
std::string amountText(double amount, std::string_view unit);

}  // namespace tilescope
