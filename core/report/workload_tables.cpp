#include "report/workload_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace tilescope {
namespace {

std::vector<std::string> nodePaths(const Graph& graph, const std::vector<NodeId>& nodes) {
  std::vector<std::string> paths;
  for (const NodeId id : nodes) paths.push_back(graph.pathOf(id));
  return paths;
}

std::string timeText(double microseconds) { return fmt::format("{:.1f}", microseconds); }

Table totalsTable(const std::vector<ProfileReport::Total>& totals, double wholeUs, Message name,
                  Message note) {
  Table table{{{std::move(name)},
               {"Count", true},
               Table::Column::ofTimes("Imported us", "Imported"),
               {"Share", true},
               Table::Column::ofTimes("Waiting us", "Waiting"),
               {std::move(note)}}};
  for (const ProfileReport::Total& total : totals) {
    table.rows.push_back({{total.name, std::to_string(total.count), timeText(total.timeUs),
                           percentText(wholeUs > 0 ? total.timeUs / wholeUs : 0),
                           timeText(total.waitUs), total.note},
                          total.nodes});
  }
  return table;
}

}  // namespace

std::string titleOf(const Workload& work) {
  std::vector<std::string> shapes;
  for (const Workload::Operand& operand : work.operands)
    shapes.push_back(fmt::format("{} [{}]", operand.name, join(operand.shape, ", ")));
  if (shapes.empty()) shapes.push_back(fmt::format("[{}]", join(work.shape, ", ")));
  std::vector<std::string> parts = {
      fmt::format("{} {} {}", work.op, join(shapes, ", "), nameOf(work.type))};
  // Operands show what the sizes and switches make of them.
  for (const auto& [name, value] : work.arguments) {
    if (work.operands.empty())
      parts.push_back(value.size() == 1 ? fmt::format("{} {}", name, value.front())
                                        : fmt::format("{} [{}]", name, join(value, ", ")));
  }
  std::ranges::copy_if(work.switches, std::back_inserter(parts), [&](const std::string& name) {
    return std::ranges::count(work.operands, name, &Workload::Operand::name) == 0;
  });
  if (work.distribution != Distribution::Uniform) parts.emplace_back(nameOf(work.distribution));
  for (const auto& [name, file] : work.inputs) parts.push_back(file.path.filename());
  return join(parts, ", ");
}

Table exampleTable(const OperatorSet& operators) {
  Table table{{{"Kernel"}, {"An example of its workloads"}}};
  for (const Operator& op : operators.all()) {
    const Workload example = op.tiler->example();
    table.rows.push_back({{op.name, operators.normalise(example).value_or(example).text()}});
  }
  return table;
}

Table workloadTable(const Graph& graph, const GraphWorkloads& workloads) {
  Table table{{{"Count", true},
               {"Workload"},
               Table::Column::ofTimes("Estimated us", "Estimated"),
               Table::Column::ofBytes("Bytes", "Traffic"),
               {"Nodes"}}};
  for (const GraphWorkloads::Entry& entry : workloads.entries) {
    table.rows.push_back(
        {{std::to_string(entry.nodes.size()), entry.workload.text(), timeText(entry.estimatedUs),
          std::to_string(entry.bytes), listText(nodePaths(graph, entry.nodes), 1)},
         entry.nodes});
  }
  return table;
}

Message tunableSummary(const GraphWorkloads& workloads) {
  return {"Estimated for {}, with no fusion: {} of {} can be tuned", workloads.soc,
          percentText(workloads.shareOf(workloads.tunableUs)), durationText(workloads.totalUs)};
}

Table otherWorkTable(const GraphWorkloads& workloads) {
  Table table{{{"Count", true}, {"The rest"}, {"Estimated share", true}}};
  for (const GraphWorkloads::Other& other : workloads.others)
    table.rows.push_back({{std::to_string(other.nodes.size()), other.type,
                           percentText(workloads.shareOf(other.estimatedUs))},
                          other.nodes});
  return table;
}

Table obstacleTable(const Graph& graph, const GraphWorkloads& workloads) {
  Table table{{{"Count", true}, {"Cannot be run because"}, {"Nodes"}}};
  for (const GraphWorkloads::Obstacle& obstacle : workloads.obstacles) {
    table.rows.push_back({{std::to_string(obstacle.nodes.size()), obstacle.error.message.text(),
                           listText(nodePaths(graph, obstacle.nodes), 1)},
                          obstacle.nodes});
  }
  return table;
}

Json workloadsJson(const Graph& graph, const GraphWorkloads& workloads) {
  Json json = {{"workloads", Json::array()}, {"not_tunable", Json::array()}};
  for (const GraphWorkloads::Entry& entry : workloads.entries) {
    json["workloads"].push_back({{"workload", entry.workload},
                                 {"count", entry.nodes.size()},
                                 {"bytes", entry.bytes},
                                 {"estimated_us", entry.estimatedUs},
                                 {"nodes", nodePaths(graph, entry.nodes)}});
  }
  for (const GraphWorkloads::Obstacle& obstacle : workloads.obstacles) {
    json["not_tunable"].push_back({{"code", nameOf(obstacle.error.code)},
                                   {"reason", obstacle.error.message.text()},
                                   {"nodes", nodePaths(graph, obstacle.nodes)}});
  }
  if (workloads.soc.empty()) return json;
  Json rest = Json::array();
  for (const GraphWorkloads::Other& other : workloads.others) {
    rest.push_back({{"type", other.type},
                    {"count", other.nodes.size()},
                    {"estimated_us", other.estimatedUs},
                    {"share", workloads.shareOf(other.estimatedUs)}});
  }
  json["estimate"] = {{"label", "estimated"},
                      {"soc", workloads.soc},
                      {"estimated_us", workloads.totalUs},
                      {"tunable_share", workloads.shareOf(workloads.tunableUs)},
                      {"rest", rest}};
  return json;
}

Message profileSummary(const ProfileReport& report) {
  Message all("Imported {} rows, of {} in all", report.profile->rows.size(),
              durationText(report.totalUs));
  if (report.timesUs.empty()) return all;
  int64_t unmatched = 0;
  for (const ProfileReport::Total& total : report.unmatched) unmatched += total.count;
  return {"{}; {} of them match no node", all, unmatched};
}

Table operatorTable(const ProfileReport& report) {
  return totalsTable(report.operators, report.totalUs, "Type", "Runs on");
}

Table jobTable(const ProfileReport& report) {
  Table table{{{"Count", true}, Table::Column::ofTimes("Imported us", "Imported"), {"Workload"}}};
  for (const ProfileReport::Job& job : report.workloads) {
    table.rows.push_back({{std::to_string(job.count), timeText(job.timeUs), job.workload.text()}});
  }
  return table;
}

Table clusterTimeTable(const ProfileReport& report) {
  std::vector<ProfileReport::Total> totals = report.clusters;
  for (ProfileReport::Total& total : totals) {
    total.note = total.note == nameOf(Placement::Static)    ? Message("static").text()
                 : total.note == nameOf(Placement::Dynamic) ? Message("dynamic").text()
                                                            : "";
  }
  return totalsTable(totals, report.totalUs, "Cluster", "Runs as");
}

Table leftOverTable(const ProfileReport& report) {
  std::vector<ProfileReport::Total> totals = report.unmatched;
  totals.insert(totals.end(), report.unusable.begin(), report.unusable.end());
  return totalsTable(totals, report.totalUs, "Row", "Left over because");
}

}  // namespace tilescope
