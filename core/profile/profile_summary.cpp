#include "profile/profile_report.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/arithmetic.h"
#include "base/sorted.h"
#include "profile/profile_summary.h"
#include "run/sampling.h"

namespace tilescope {
namespace {

using Total = ProfileReport::Total;

/// Sums rows under names.
class Totals {
 public:
  void add(const std::string& name, const std::string& note, const Total& rows,
           NodeId node = kNone) {
    Total& total = totals_.try_emplace({name, note}, Total{name, note}).first->second;
    total.count += rows.count;
    total.timeUs += rows.timeUs;
    total.waitUs += rows.waitUs;
    if (node != kNone) total.nodes.push_back(node);
  }

  std::vector<Total> longestFirst() && {
    std::vector<Total> list;
    for (auto& [key, total] : totals_) {
      sortUnique(total.nodes);
      list.push_back(std::move(total));
    }
    std::ranges::stable_sort(list, std::greater(), &Total::timeUs);
    return list;
  }

 private:
  std::map<std::pair<std::string, std::string>, Total> totals_;
};

/// GE renames types as it compiles: ReduceMean to ReduceMeanD, and MatMul to MatMulV2.
bool areAkin(std::string_view a, std::string_view b) {
  return a.starts_with(b) || b.starts_with(a);
}

/// Finds the node of each kernel of a profile.
class Join {
 public:
  Join(const Profile& profile, const Graph& graph) : profile_(profile), graph_(graph) {
    for (NodeId id = 0; id < std::ssize(graph.nodes); ++id) {
      if (!graph.nodes[id].isImplicit) byName_[graph.nodes[id].name].push_back(id);
    }
    for (const Profile::Kernel& kernel : profile.kernels) nodes_.push_back(nodeOf(kernel));
    dropOtherGraphs();
  }

  const Result<NodeId>& operator[](size_t kernel) const { return nodes_[kernel]; }

 private:
  Result<NodeId> nodeOf(const Profile::Kernel& kernel) const {
    const auto named = byName_.find(kernel.name);
    if (named == byName_.end()) return fail(Errc::Unmatched, "no node has this name");
    std::vector<NodeId> nodes = named->second;
    // ONNX has other names for the types.
    std::erase_if(nodes, [&](NodeId id) {
      return !graph_.isOnnx() && !areAkin(graph_.nodes[id].type, kernel.type);
    });
    if (nodes.empty()) {
      return fail(Errc::Unmatched, "the node of this name is a {}, not a {}",
                  graph_.nodes[named->second.front()].type, kernel.type);
    }
    if (nodes.size() > 1)
      return fail(Errc::Unmatched, "{} subgraphs have a node of this name", nodes.size());
    return nodes.front();
  }

  /// A profile may cover several graphs whose nodes share names, and GE gives each static part of
  /// one graph a model ID of its own. A node runs in one model, so of two that claim it, the one
  /// that fits the graph worse is another graph's.
  void dropOtherGraphs() {
    struct Model {
      std::set<std::string> names;
      std::set<NodeId> nodes;
    };
    std::map<std::string, Model> models;
    for (size_t i = 0; i < nodes_.size(); ++i) {
      Model& model = models[profile_.kernels[i].model];
      model.names.insert(profile_.kernels[i].name);
      if (nodes_[i]) model.nodes.insert(*nodes_[i]);
    }
    std::vector<std::string> ids;
    for (const auto& [id, model] : models) ids.push_back(id);
    std::ranges::stable_sort(ids, std::greater(), [&](const std::string& id) {
      const auto found = static_cast<double>(models[id].nodes.size());
      return found * found / static_cast<double>(models[id].names.size());
    });
    std::set<NodeId> claimed;
    std::set<std::string> foreign;
    for (const std::string& id : ids) {
      const std::set<NodeId>& nodes = models[id].nodes;
      if (std::ranges::any_of(nodes, [&](NodeId node) { return claimed.contains(node); })) {
        foreign.insert(id);
      } else {
        claimed.insert(nodes.begin(), nodes.end());
      }
    }
    for (size_t i = 0; i < nodes_.size(); ++i) {
      const std::string& id = profile_.kernels[i].model;
      if (foreign.contains(id)) nodes_[i] = fail(Errc::Unmatched, "model {} is another graph", id);
    }
  }

  const Profile& profile_;
  const Graph& graph_;
  std::unordered_map<std::string_view, std::vector<NodeId>> byName_;
  std::vector<Result<NodeId>> nodes_;
};

void joinTo(const Analysis& analysis, const std::vector<Total>& byKernel, Totals& operators,
            ProfileReport& report) {
  const Profile& profile = *report.profile;
  const Partition& partition = analysis.partition();
  const Join join(profile, analysis.graph());
  Totals clusters;
  Totals unmatched;
  report.timesUs.resize(analysis.graph().nodes.size());
  for (size_t i = 0; i < byKernel.size(); ++i) {
    const Profile::Kernel& kernel = profile.kernels[i];
    if (!join[i]) {
      unmatched.add(kernel.name, join[i].error().message.text(), byKernel[i]);
      continue;
    }
    const NodeId id = *join[i];
    report.timesUs[id] += byKernel[i].timeUs;
    operators.add(kernel.type, kernel.core, {}, id);
    const int32_t cluster = partition.clusterOf[id];
    clusters.add(cluster != kNone ? std::to_string(cluster) : "",
                 std::string(nameOf(partition.placements[id])), byKernel[i], id);
  }
  report.clusters = std::move(clusters).longestFirst();
  report.unmatched = std::move(unmatched).longestFirst();
  if (report.clusters.empty()) {
    report.warnings.emplace_back(
        "no row names a node of this graph; the profile is of another graph, or of an eager run");
  }
}

NodeView::Port portOf(const Profile::Tensor& tensor) {
  NodeView::Port port{tensor.type, tensor.shape};
  if (!tensor.isFractal || tensor.shape.size() < 4) return port;
  const auto last = tensor.shape.end() - 4;
  port.plainShape.emplace(tensor.shape.begin(), last);
  port.plainShape->push_back(saturatingMul(last[1], last[2]));
  port.plainShape->push_back(saturatingMul(last[0], last[3]));
  return port;
}

NodeView viewOf(const Profile::Kernel& kernel) {
  NodeView view{.type = kernel.type};
  for (const Profile::Tensor& input : kernel.inputs) view.inputs.push_back(portOf(input));
  for (const Profile::Tensor& output : kernel.outputs) view.outputs.push_back(portOf(output));
  return view;
}

void findWorkloads(const std::vector<Total>& byKernel, const OperatorSet& operators,
                   ProfileReport& report) {
  std::map<std::string, ProfileReport::Job> jobs;
  Totals unusable;
  for (size_t i = 0; i < byKernel.size(); ++i) {
    const Profile::Kernel& kernel = report.profile->kernels[i];
    const auto matches = operators.match(viewOf(kernel));
    if (matches) {
      ProfileReport::Job& job = jobs[matches->front().workload.text()];
      job = {matches->front().workload, job.count + byKernel[i].count,
             job.timeUs + byKernel[i].timeUs};
    } else if (matches.error().code != Errc::NoKernel) {
      unusable.add(kernel.name, matches.error().message.text(), byKernel[i]);
    }
  }
  for (auto& [text, job] : jobs) report.workloads.push_back(std::move(job));
  std::ranges::stable_sort(report.workloads, std::greater(), &ProfileReport::Job::timeUs);
  report.unusable = std::move(unusable).longestFirst();
}

Json totalsJson(const std::vector<Total>& totals, const char* name, const char* note) {
  Json list = Json::array();
  for (const Total& total : totals) {
    list.push_back({{name, total.name},
                    {note, total.note},
                    {"count", total.count},
                    {"time_us", total.timeUs},
                    {"wait_us", total.waitUs}});
  }
  return list;
}

}  // namespace

ProfileReport summariseProfile(const std::shared_ptr<const Profile>& profile,
                               const Analysis* analysis, const OperatorSet& operators) {
  std::vector<Total> byKernel(profile->kernels.size());
  for (const Profile::Row& row : profile->rows) {
    byKernel[row.kernel].count += row.count;
    byKernel[row.kernel].timeUs += row.timeUs;
    byKernel[row.kernel].waitUs += row.waitUs;
  }
  ProfileReport report{profile, profile->totalUs()};
  report.warnings = profile->warnings;
  Totals types;
  for (size_t i = 0; i < byKernel.size(); ++i) {
    types.add(profile->kernels[i].type, profile->kernels[i].core, byKernel[i]);
  }
  if (analysis != nullptr && profile->kind == Profile::Kind::Tasks) {
    joinTo(*analysis, byKernel, types, report);
  } else if (analysis != nullptr) {
    report.warnings.emplace_back("this table names no nodes; op_summary and kernel_details do");
  }
  report.operators = std::move(types).longestFirst();
  findWorkloads(byKernel, operators, report);
  return report;
}

std::vector<CostSample> costSamplesOf(const Profile& profile) {
  const auto isBoundByMemory = [](const Profile::Kernel& kernel) {
    const auto has = [&](const char* part) { return kernel.type.find(part) != std::string::npos; };
    // The first chips run vector kernels on the AI core too.
    return kernel.core == "AI_VECTOR_CORE" ||
           (kernel.core == "AI_CORE" && !has("MatMul") && !has("Conv") && !has("Attention"));
  };
  std::vector<std::vector<double>> byKernel(profile.kernels.size());
  for (const Profile::Row& row : profile.rows) byKernel[row.kernel].push_back(row.timeUs);
  // Repeats of one job must not land in different folds, or the error would look too small.
  std::map<std::tuple<std::string, int64_t, int64_t>, std::vector<double>> times;
  for (size_t i = 0; i < byKernel.size(); ++i) {
    const Profile::Kernel& kernel = profile.kernels[i];
    if (!isBoundByMemory(kernel) || kernel.bytes() == 0) continue;
    std::ranges::copy(byKernel[i],
                      std::back_inserter(times[{kernel.type, kernel.bytes(), kernel.blocks}]));
  }
  std::vector<CostSample> samples;
  for (const auto& [key, each] : times)
    samples.push_back({std::get<1>(key), std::get<2>(key), quantile(each, 0.5)});
  return samples;
}

void to_json(Json& json, const ProfileReport& report) {
  const Profile& profile = *report.profile;
  json = {{"label", "imported"},
          {"kind", nameOf(profile.kind)},
          {"rows", profile.rows.size()},
          {"columns", profile.columns},
          {"time_column", profile.timeColumn},
          {"time_sum_us", report.totalUs},
          {"operators", totalsJson(report.operators, "type", "core")},
          {"workloads", Json::array()},
          {"unusable", totalsJson(report.unusable, "name", "reason")}};
  for (const ProfileReport::Job& job : report.workloads) {
    json["workloads"].push_back(
        {{"workload", job.workload}, {"count", job.count}, {"time_us", job.timeUs}});
  }
  if (report.timesUs.empty()) return;
  json["clusters"] = totalsJson(report.clusters, "cluster", "placement");
  json["unmatched"] = totalsJson(report.unmatched, "name", "reason");
}

}  // namespace tilescope
