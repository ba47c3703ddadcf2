#pragma once

#include <cstddef>
#include <vector>

namespace tilescope {

/// A flow network, whose minimum cut is found by Edmonds and Karp's method.
class MinCut {
 public:
  static constexpr size_t kSource = 0;
  static constexpr size_t kSink = 1;
  static constexpr double kUncuttable = 1e30;

  size_t addVertex();
  void addEdge(size_t from, size_t to, double capacity);

  /// For each vertex, whether it is on the sink's side. Of equal cuts, that side is the smallest.
  std::vector<bool> findSinkSide();

 private:
  struct Arc {
    size_t to;
    double room;
  };

  /// Searches back from the sink. For each vertex that can still send to it, the next arc.
  std::vector<size_t> findWaysToSink() const;

  /// An arc and its reverse are neighbours, so that the index of one is that of the other ^ 1.
  std::vector<Arc> arcs_;
  std::vector<std::vector<size_t>> arcsFrom_{2};
};

}  // namespace tilescope
