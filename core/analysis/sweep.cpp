#include "analysis/sweep.h"

#include <algorithm>
#include <stop_token>

#include "analysis/compare.h"
#include "analysis/partition_diff.h"
#include "analysis/sweep_options.h"
#include "analysis/work.h"
#include "base/arithmetic.h"
#include "partition/frames.h"

namespace tilescope {
namespace {

constexpr int64_t kLastSmallThreshold = 8;
constexpr size_t kMaxThresholds = 64;
// Two guessed constants cannot tell a smaller gain from none.
constexpr double kLeastGuessedGain = 0.1;

bool isWork(ClusterKind kind) { return kind == ClusterKind::Known || kind == ClusterKind::Unknown; }

void measureBoundaries(const Analysis& analysis, PartitionMetrics& metrics) {
  const Partition& partition = analysis.partition();
  const auto isInWork = [&](NodeId id) {
    return partition.clusterOf[id] != kNone &&
           isWork(partition.clusters[partition.clusterOf[id]].kind);
  };
  std::vector<bool> crosses(analysis.graph().tensors.size());
  for (NodeId consumer = 0;
       !partition.clusters.empty() && consumer < std::ssize(partition.clusterOf); ++consumer) {
    // In GE's own cut, a frame's outputs end at a NetOutput that is in no cluster.
    if (!isInWork(consumer) && !(partition.isRecorded && partition.clusterOf[consumer] == kNone))
      continue;
    for (const TensorId input : loweredInputs(analysis.model(), consumer)) {
      if (input == kNone) continue;
      const NodeId producer = analysis.graph().tensors[input].producer;
      if (isInWork(producer) && partition.clusterOf[producer] != partition.clusterOf[consumer])
        crosses[input] = true;
    }
  }
  for (TensorId id = 0; id < std::ssize(crosses); ++id) {
    if (!crosses[id]) continue;
    const TensorFacts& facts = analysis.shapes().tensors[id];
    if (const auto shape = facts.fixedShape()) {
      const int64_t bits = saturatingMul(saturatingProduct(*shape), bitsOf(facts.type));
      metrics.boundaryBytes = saturatingAdd(metrics.boundaryBytes, ceilDiv(bits, 8));
    } else {
      ++metrics.boundaryTensorsOfUnknownSize;
    }
  }
}

Result<Analysis> partitionAt(const Analysis& analysis, SweepRow::Point point) {
  Settings settings = analysis.settings();
  settings.options[kTopoSortOption] = nameOf(point.sort);
  settings.options[kThresholdOption] = std::to_string(point.threshold);
  return analysis.with(std::move(settings));
}

/// A cluster of n nodes changes sides between the thresholds n and n + 1.
std::set<int64_t> thresholdsToTry(const Analysis& undemoted, int64_t current) {
  std::set<int64_t> thresholds;
  for (int64_t threshold = 1; threshold <= kLastSmallThreshold; ++threshold)
    thresholds.insert(threshold);
  for (const Cluster& cluster : undemoted.partition().clusters) {
    if (cluster.kind != ClusterKind::Known) continue;
    int64_t size = 0;
    for (const NodeId id : cluster.nodes) size += undemoted.model().nodes[id].weight;
    thresholds.insert({size, size + 1});
  }
  while (thresholds.size() > kMaxThresholds) thresholds.erase(std::prev(thresholds.end()));
  thresholds.insert({-1, current});
  return thresholds;
}

class Sweeper {
 public:
  Sweeper(const PartitionOptions& current, const HostCostModel& costs)
      : current_{current.topoSort, current.staticOpsLowerLimit}, sweep_{.costs = costs} {}

  Status sweepBinding(const Analysis& analysis, size_t binding, const std::stop_token& stop) {
    rowByPartition_.clear();
    std::vector<TopoSort> sorts = {TopoSort::Bfs, TopoSort::Dfs, TopoSort::Rdfs,
                                   TopoSort::StableRdfs};
    std::stable_partition(sorts.begin(), sorts.end(),
                          [&](TopoSort sort) { return sort == current_.sort; });
    for (const TopoSort sort : sorts) {
      const Analysis undemoted = TS_TRY(partitionAt(analysis, {sort, 1}));
      for (const int64_t threshold : thresholdsToTry(undemoted, current_.threshold)) {
        if (stop.stop_requested()) return fail(Errc::Cancelled, "stopped");
        const SweepRow::Point point{sort, threshold};
        add(threshold == 1 ? undemoted : TS_TRY(partitionAt(analysis, point)), binding, point);
      }
    }
    return {};
  }

  Sweep finish() && {
    const auto rank = [&](const SweepRow& row) {
      const Partition& partition = row.analysis.partition();
      return std::tuple(partition.failure || !partition.cycle.empty(), row.metrics.estimatedHostUs,
                        row.binding, distance(partition.options));
    };
    sweep_.recommended = std::ranges::min_element(sweep_.rows, {}, rank) - sweep_.rows.begin();
    if (sweep_.costs.fittedRuns == 0) preferDefault();
    if (!sweep_.rows[sweep_.recommended].analysis.partition().options.hasDefaultThreshold()) {
      sweep_.bestAtDefaultThreshold = std::ranges::min(atDefaultThreshold_, {}, rank).analysis;
    }
    return std::move(sweep_);
  }

 private:
  void preferDefault() {
    const SweepRow& best = sweep_.rows[sweep_.recommended];
    const SweepRow::Point usual{PartitionOptions().topoSort,
                                best.analysis.partition().options.defaultThreshold()};
    const auto isUsual = [&](const SweepRow::Point& point) {
      return point.sort == usual.sort && point.threshold == usual.threshold;
    };
    const auto hasUsual = [&](const SweepRow& row) {
      return row.binding == best.binding && std::ranges::any_of(row.points, isUsual);
    };
    const auto row = std::ranges::find_if(sweep_.rows, hasUsual);
    if (row == sweep_.rows.end() || row->analysis.partition().failure ||
        !row->analysis.partition().cycle.empty() ||
        best.metrics.estimatedHostUs < (1 - kLeastGuessedGain) * row->metrics.estimatedHostUs) {
      return;
    }
    sweep_.recommended = row - sweep_.rows.begin();
    if (sweep_.recommended != sweep_.current)
      row->analysis = std::ranges::find_if(atDefaultThreshold_, hasUsual)->analysis;
  }

  std::pair<bool, uint64_t> distance(const PartitionOptions& options) const {
    const auto [low, high] = std::minmax(options.staticOpsLowerLimit, current_.threshold);
    return {options.topoSort != current_.sort,
            static_cast<uint64_t>(high) - static_cast<uint64_t>(low)};
  }

  void add(const Analysis& analysis, size_t binding, SweepRow::Point point) {
    const auto [entry, isNew] =
        rowByPartition_.try_emplace(partitionFingerprint(analysis.partition()), sweep_.rows.size());
    if (isNew)
      sweep_.rows.push_back({analysis, binding, {}, measurePartition(analysis, sweep_.costs)});
    SweepRow& row = sweep_.rows[entry->second];
    row.points.push_back(point);
    if (analysis.partition().options.hasDefaultThreshold())
      atDefaultThreshold_.push_back({analysis, binding, {point}, row.metrics});
    const auto away = distance(analysis.partition().options);
    if (away < distance(row.analysis.partition().options)) row.analysis = analysis;
    if (binding == 0 && !away.first && away.second == 0) sweep_.current = entry->second;
  }

  SweepRow::Point current_;
  Sweep sweep_;
  std::map<std::string, size_t> rowByPartition_;
  std::vector<SweepRow> atDefaultThreshold_;
};

}  // namespace

PartitionMetrics measurePartition(const Analysis& analysis, const HostCostModel& costs) {
  const Partition& partition = analysis.partition();
  PartitionMetrics metrics{partition.count(ClusterKind::Known),
                           partition.count(ClusterKind::Unknown),
                           partition.count(Placement::Static), partition.count(Placement::Dynamic),
                           partition.staticShare()};
  measureBoundaries(analysis, metrics);
  const GraphWork work = countWork(analysis);
  metrics.flops = work.total.flops;
  metrics.staticFlopsShare = work.staticFlopsShare;
  metrics.assumesSizes = work.total.assumesSizes;

  metrics.estimatedHostUs = static_cast<double>(metrics.dynamicNodes) * costs.dynamicNodeUs +
                            static_cast<double>(metrics.staticLaunches()) * costs.staticLaunchUs;
  return metrics;
}

Result<Sweep> sweepOptions(const Analysis& analysis, const std::vector<Binding>& bindings,
                           const HostCostModel& costs, const std::stop_token& stop) {
  if (analysis.model().obstacle) return Failure(*analysis.model().obstacle);
  if (analysis.partition().isRecorded) {
    return fail(Errc::RecordedPartition,
                "this dump holds GE's own cut; sweep the Before_DSP stage");
  }
  Sweeper sweeper(analysis.partition().options, costs);
  TS_TRY(sweeper.sweepBinding(analysis, 0, stop));
  for (size_t i = 0; i < bindings.size(); ++i) {
    Settings settings = analysis.settings();
    settings.binding.update(bindings[i]);
    TS_TRY(sweeper.sweepBinding(TS_TRY(analysis.with(std::move(settings))), i + 1, stop));
  }
  return std::move(sweeper).finish();
}

}  // namespace tilescope
