#include "partition/partition.h"

namespace tilescope {
namespace {

class StackPass final : public PartitionerPass {
 public:
  std::vector<Forcing> review(const PartitionModel& model,
                              std::span<const Cluster> clusters) const override {
    struct Group {
      NodeId dynamicMember = kNone;
      bool hasStaticMember = false;
    };
    std::map<int64_t, Group> groups;
    for (const Cluster& cluster : clusters) {
      for (const NodeId id : cluster.nodes) {
        const auto handle = model.nodes[id].dataFlowHandle;
        if (handle && cluster.kind == ClusterKind::Unknown) groups[*handle].dynamicMember = id;
        if (handle && cluster.kind != ClusterKind::Unknown) groups[*handle].hasStaticMember = true;
      }
    }
    // The whole group is forced, in whichever subgraph its members are.
    std::vector<Forcing> forcings;
    for (NodeId id = 0; !groups.empty() && id < std::ssize(model.nodes); ++id) {
      const auto handle = model.nodes[id].dataFlowHandle;
      const Group group = handle ? groups[*handle] : Group();
      if (group.dynamicMember != kNone && group.hasStaticMember) {
        forcings.push_back({id, {Reason::Kind::StackGroup, group.dynamicMember}});
      }
    }
    return forcings;
  }
};

}  // namespace

const PartitionerPass& stackPass() {
  static const StackPass kPass;
  return kPass;
}

}  // namespace tilescope
