// Replaces an If whose condition is constant with the branch that it takes.

#include <algorithm>

#include "rewrite/rewrite.h"

namespace tilescope::rewrites {
namespace {

void inlineBranch(ModelEditor& editor, NodeId id, SubgraphId taken) {
  const Node& node = editor.node(id);
  const onnx::GraphProto& branch = editor.editGraph(taken);
  onnx::GraphProto& owner = editor.editGraph(node.owner);
  owner.mutable_initializer()->MergeFrom(branch.initializer());
  owner.mutable_sparse_initializer()->MergeFrom(branch.sparse_initializer());
  owner.mutable_value_info()->MergeFrom(branch.value_info());
  for (const onnx::NodeProto& inner : branch.node()) editor.insertBefore(id, inner);
  for (int port = 0; port < std::ssize(node.outputs); ++port) {
    if (node.outputs[port] == kNone) continue;
    onnx::NodeProto copy;
    copy.set_name(editor.freshName(node.name + "/Identity"));
    copy.set_op_type("Identity");
    copy.add_input(branch.output(port).name());
    copy.add_output(editor.nameOf(node.outputs[port]));
    editor.insertBefore(id, std::move(copy));
  }
  editor.remove(id);
}

Result<std::vector<NodeId>> removeDeadBranches(ModelEditor& editor, const FixOptions& /*options*/) {
  const Graph& graph = editor.graph();
  std::vector<NodeId> inlined;
  // An If in a branch that has just been copied out waits for the next round.
  std::vector<bool> isStale(graph.subgraphs.size());
  for (auto id = editor.editableNodes().rbegin(); id != editor.editableNodes().rend(); ++id) {
    const Node& node = graph.nodes[*id];
    const auto condition = node.type == "If" && !node.inputs.empty()
                               ? editor.valueOf(node.inputs.front(), 1)
                               : std::nullopt;
    const bool isDecided = condition && condition->count() == 1;
    for (const SubgraphId branch : node.subgraphs)
      isStale[branch] = isDecided || isStale[node.owner];
    if (!isDecided || isStale[node.owner]) continue;
    const std::string_view role = condition->integer(0) != 0 ? "then_branch" : "else_branch";
    const auto taken = std::ranges::find(
        node.subgraphs, role,
        [&](SubgraphId each) -> std::string_view { return graph.subgraphs[each].role; });
    if (taken == node.subgraphs.end() ||
        graph.subgraphs[*taken].outputs.size() != node.outputs.size())
      continue;
    inlineBranch(editor, *id, *taken);
    inlined.push_back(*id);
  }
  return inlined;
}

}  // namespace

const Rewrite kRemoveDeadBranches = {
    "remove_dead_branches",
    [](int64_t count) {
      return Message("replaced {} If nodes with the branch that they take", count);
    },
    Rewrite::Role::RemovesCause, removeDeadBranches};

}  // namespace tilescope::rewrites
