#include "partition/ge_node_facts.h"

#include <algorithm>

#include "base/text.h"

namespace tilescope {
namespace {

bool neverTiles(const Node& node) {
  return node.type == "MemcpyAsync" || node.type == "StreamMerge" || node.type == "PartitionedCall";
}

bool listsOwnEngine(const Node& node, std::string_view attribute) {
  const auto* engines = node.attributes.get<std::vector<std::string>>(attribute);
  return engines != nullptr && std::ranges::count(*engines, engineOf(node)) > 0;
}

bool exportsShape(const Node& node) { return listsOwnEngine(node, "_op_export_shape_engine"); }

bool isBounded(const std::optional<TensorDesc>& desc) {
  if (!desc || desc->isStatic()) return true;
  return desc->shape && desc->ranges.size() == desc->shape->size() &&
         std::ranges::all_of(desc->ranges, [](const auto& range) { return range.max >= 0; });
}

bool producersExportShapes(const Graph& graph, const Node& node) {
  for (size_t port = 0; port < std::min(node.inputs.size(), node.inputDescs.size()); ++port) {
    if (node.inputs[port] == kNone || node.inputDescs[port].isStatic()) continue;
    const Node& producer = graph.nodes[graph.tensors[node.inputs[port]].producer];
    if (!producer.isData() && !neverTiles(producer) && producer.type != "Case" &&
        !exportsShape(producer)) {
      return false;
    }
  }
  return true;
}

/// "8,16;4": one shape for each output, of that output's rank.
bool fitsOutputs(const Graph& graph, const Node& node, std::string_view maxShapes) {
  const auto shapes = splitAt(maxShapes, ";");
  if (shapes.size() != node.outputs.size()) return false;
  for (size_t port = 0; port < shapes.size(); ++port) {
    const auto sizes = parseIntegerList(shapes[port]);
    const auto& desc = graph.tensors[node.outputs[port]].stored;
    // GE counts an unknown rank as 0.
    if (!sizes || sizes->size() != (desc && desc->shape ? desc->shape->size() : 0)) return false;
  }
  return true;
}

}  // namespace

std::string_view engineOf(const Node& node) {
  return node.attributes.text("_lxfusion_engine_name");
}

void readGeAttributes(const Node& node, PartitionNode& facts) {
  const Attributes& attributes = node.attributes;
  const std::string& type = node.type;
  facts.controlFlowGroup = attributes.integer("_control_flow_group");
  if (type == "Stack" || type == "StackPush" || type == "StackPop" || type == "StackClose") {
    facts.dataFlowHandle = attributes.integer("_data_flow_handle");
  }
  facts.isStage = type == "PartitionedCall" && attributes.find("_stage_level") != nullptr;
  facts.isRefVariable = (type == "Variable" || type == "VariableV2" || type == "RefData") &&
                        !attributes.text("ref_var_src_var_name").empty();
  facts.isMultiBatchCase = type == "Case" && attributes.isTrue("mbatch-inserted-node");
  facts.isMarkedUnknown = attributes.isTrue("_is_unknown_shape");
  facts.isForced = attributes.isTrue("_force_unknown_shape");
  facts.runsOnHost = engineOf(node) == kHostEngine;
  facts.tilingNeedsValue = attributes.isTrue("_dynamic_tiling_depend_op");
  facts.lacksAddressRefresh = attributes.integer("_is_support_addr_refresh") == 0;
  facts.isMarkedNoTiling = attributes.isTrue("_op_no_tiling");
  facts.neverTiles = neverTiles(node);
}

void judgeNoTiling(const Graph& graph, const Node& node, PartitionNode& facts) {
  const auto* maxShapes = node.attributes.get<std::string>("_op_max_shape");
  const auto hasBoundedShape = [&](TensorId id) { return isBounded(graph.tensors[id].stored); };
  facts.canSkipTiling =
      (facts.isData || facts.isNetOutput ||
       (listsOwnEngine(node, "_op_tiling_inline_engine") && exportsShape(node))) &&
      (maxShapes != nullptr || std::ranges::all_of(node.outputs, hasBoundedShape)) &&
      producersExportShapes(graph, node);
  facts.hasBadMaxShape =
      maxShapes != nullptr && !maxShapes->empty() && !fitsOutputs(graph, node, *maxShapes);
}

}  // namespace tilescope
