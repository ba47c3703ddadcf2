#include "partition/reason.h"

#include <array>

namespace tilescope {

using Kind = Reason::Kind;

std::string_view nameOf(Kind kind) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"none", "forced", "host", "shape", "value_tiling", "no_address_refresh", "mixed", "subgraph",
       "feeds_dynamic", "on_path", "control_flow_group", "ref_variable", "stack_group",
       "small_cluster", "in_dynamic_graph", "all_dynamic_option", "host_scheduling", "recorded"});
  static_assert(kNames.size() == static_cast<size_t>(Kind::Recorded) + 1);
  return kNames[static_cast<size_t>(kind)];
}

Message describe(const Reason& reason, const Graph& graph) {
  const std::string other = reason.because != kNone ? graph.pathOf(reason.because) : "";
  switch (reason.kind) {
    case Kind::Forced: return "it is forced to be";
    case Kind::Host: return "it runs on the host CPU";
    case Kind::Shape: return "it has a tensor of unknown shape";
    case Kind::ValueTiling: return "its tiling needs the value of an input that is not constant";
    case Kind::NoAddressRefresh: return "it cannot refresh its addresses";
    case Kind::Mixed:
      return "its shape is unknown, and only a graph with no dynamic node may skip tiling";
    case Kind::Subgraph: return {"its subgraph holds {}", other};
    case Kind::FeedsDynamic: return {"it is a constant that feeds {}", other};
    case Kind::OnPath:
      return {"it lies on a path between the dynamic clusters of {} and {}", other,
              graph.pathOf(reason.towards)};
    case Kind::ControlFlowGroup: return {"a control-flow group ties it to {}", other};
    case Kind::RefVariable: return {"a ref variable ties it to {}", other};
    case Kind::StackGroup: return {"it shares a stack with {}", other};
    case Kind::SmallCluster:
      return {
          "its static cluster, of size {}, is under the threshold in a graph that {} makes dynamic",
          reason.size, other};
    case Kind::InDynamicGraph: return {"its graph runs as dynamic because of {}", other};
    case Kind::AllDynamicOption: return "host_exec, or a threshold of -1, makes everything dynamic";
    case Kind::HostScheduling: return "its graph is smaller than host_scheduling_max_threshold";
    case Kind::Recorded: return "GE's own cut has it so; the dump does not say why";
    case Kind::None: break;
  }
  return {};
}

}  // namespace tilescope
