#include "rewrite/min_cut.h"

#include <algorithm>
#include <cstdint>

namespace tilescope {
namespace {

constexpr size_t kNoArc = SIZE_MAX;

}  // namespace

size_t MinCut::addVertex() {
  arcsFrom_.emplace_back();
  return arcsFrom_.size() - 1;
}

void MinCut::addEdge(size_t from, size_t to, double capacity) {
  arcsFrom_[from].push_back(arcs_.size());
  arcs_.push_back({to, capacity});
  arcsFrom_[to].push_back(arcs_.size());
  arcs_.push_back({from, 0});
}

std::vector<size_t> MinCut::findWaysToSink() const {
  std::vector<size_t> ways(arcsFrom_.size(), kNoArc);
  std::vector<size_t> reached = {kSink};
  for (size_t next = 0; next < reached.size() && ways[kSource] == kNoArc; ++next) {
    for (const size_t back : arcsFrom_[reached[next]]) {
      const size_t from = arcs_[back].to;
      if (from == kSink || ways[from] != kNoArc || arcs_[back ^ 1].room <= 0) continue;
      ways[from] = back ^ 1;
      reached.push_back(from);
    }
  }
  return ways;
}

std::vector<bool> MinCut::findSinkSide() {
  std::vector<size_t> ways = findWaysToSink();
  for (; ways[kSource] != kNoArc; ways = findWaysToSink()) {
    double flow = kUncuttable;
    for (size_t at = kSource; at != kSink; at = arcs_[ways[at]].to)
      flow = std::min(flow, arcs_[ways[at]].room);
    for (size_t at = kSource; at != kSink; at = arcs_[ways[at]].to) {
      arcs_[ways[at]].room -= flow;
      arcs_[ways[at] ^ 1].room += flow;
    }
  }
  std::vector<bool> isOnSinkSide(ways.size());
  for (size_t vertex = 0; vertex < ways.size(); ++vertex)
    isOnSinkSide[vertex] = vertex == kSink || ways[vertex] != kNoArc;
  return isOnSinkSide;
}

}  // namespace tilescope
