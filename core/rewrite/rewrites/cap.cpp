// Pads a size that depends on data to a fixed one, and gives the true size as a new output. What
// does not fit is cut off.

#include <algorithm>

#include "rewrite/declarations.h"
#include "rewrite/node_builder.h"
#include "rewrite/onnx_fields.h"
#include "rewrite/rewrite.h"

namespace tilescope::rewrites {
namespace {

class Capper {
 public:
  Capper(ModelEditor& editor, NodeId id, int64_t cap)
      : editor_(editor), node_(editor.node(id)), id_(id), cap_(cap), builder_(editor, id) {}

  /// Each of these returns the name of the true size.
  std::string capRange() {
    const DataType type = editor_.factsOf(node_.outputs.front()).type;
    const std::string span =
        builder_.cast(builder_.add("Sub", {input(1), input(0)}), DataType::Float32);
    const std::string steps = builder_.add(
        "Ceil", {builder_.add("Div", {span, builder_.cast(input(2), DataType::Float32)})});
    const std::string size = builder_.cast(builder_.add("Relu", {steps}), DataType::Int64);
    const std::string counts =
        builder_.add("Range", {builder_.scalar(0), builder_.scalar(cap_), builder_.scalar(1)});
    builder_.become("Add",
                    {builder_.add("Mul", {builder_.cast(counts, type), input(2)}), input(0)});
    return size;
  }

  std::string capNonZero(int64_t rank) {
    const auto [offsets, size] = findPicked(input(0));
    builder_.become("Identity", {builder_.unravel(offsets, input(0), rank)});
    return size;
  }

  std::string capCompress() {
    const auto [offsets, size] = findPicked(input(1));
    const auto axis = node_.attributes.integer("axis");
    builder_.become("Gather", {axis ? input(0) : builder_.reshape(input(0), {-1}), offsets},
                    {{"axis", axis.value_or(0)}});
    return size;
  }

  std::string capTopK() {
    editor_.editNode(id_).set_input(1, builder_.list({cap_}));
    return builder_.reshape(input(1), {});
  }

  /// The node stays dynamic, but what follows it does not.
  std::string padOutputs(const std::vector<std::pair<int, int64_t>>& portsAndAxes) {
    onnx::NodeProto original = editor_.proto(id_);
    for (const auto& [port, axis] : portsAndAxes)
      original.set_output(port, editor_.freshName(original.output(port) + "_unpadded"));
    editor_.insertBefore(id_, original);
    editor_.remove(id_);
    for (const auto& [port, axis] : portsAndAxes) {
      const size_t rank = editor_.factsOf(node_.outputs[port]).dims->size();
      std::vector<int64_t> pads(2 * rank);
      pads[rank + axis] = cap_;
      const std::string padded = builder_.add("Pad", {original.output(port), builder_.list(pads)});
      builder_.addAs(editor_.nameOf(node_.outputs[port]), "Slice",
                     {padded, builder_.list({0}), builder_.list({cap_}), builder_.list({axis})});
    }
    const auto [port, axis] = portsAndAxes.front();
    return builder_.add("Gather",
                        {builder_.add("Shape", {original.output(port)}), builder_.scalar(axis)});
  }

  void outputSize(const std::string& size) {
    const std::string name = editor_.freshName(sizeNameOf(node_));
    builder_.addAs(name, "Identity", {size});
    declare(*editor_.editGraph(kRoot).add_output(), name, {DataType::Int64, Dims()});
  }

 private:
  const std::string& input(size_t port) const { return editor_.nameOf(node_.inputs[port]); }

  /// The offsets of the first elements that are not zero, followed by zeros; and how many there
  /// are.
  std::pair<std::string, std::string> findPicked(const std::string& mask) {
    const std::string isPicked = builder_.reshape(builder_.cast(mask, DataType::Bool), {-1});
    const std::string counts =
        builder_.add("CumSum", {builder_.cast(isPicked, DataType::Int64), builder_.scalar(0)});
    // The k-th goes to slot k. All others go to slot 0, which is dropped.
    const std::string fits =
        builder_.add("And", {isPicked, builder_.add("Less", {counts, builder_.scalar(cap_ + 1)})});
    const std::string slots = builder_.add("Where", {fits, counts, builder_.scalar(0)});
    const std::string empty =
        builder_.add("Expand", {builder_.scalar(0), builder_.list({cap_ + 1})});
    const std::string filled =
        builder_.add("ScatterElements", {empty, slots, builder_.countElementsOf(mask)});
    return {builder_.add("Slice", {filled, builder_.list({1}), builder_.list({cap_ + 1})}),
            builder_.add("Gather", {counts, builder_.scalar(-1)})};
  }

  ModelEditor& editor_;
  const Node& node_;
  NodeId id_;
  int64_t cap_;
  NodeBuilder builder_;
};

/// The axes of a node's outputs whose sizes it takes from data.
std::vector<std::pair<int, int64_t>> findDataAxes(const ModelEditor& editor, NodeId id) {
  std::vector<std::pair<int, int64_t>> found;
  const Node& node = editor.node(id);
  for (int port = 0; port < std::ssize(node.outputs); ++port) {
    if (node.outputs[port] == kNone) continue;
    const Dims dims = editor.factsOf(node.outputs[port]).dims.value_or(Dims());
    for (int64_t axis = 0; axis < std::ssize(dims); ++axis) {
      const std::string* symbol = dims[axis].symbolName();
      if (symbol == nullptr) continue;
      const SymbolInfo& info = editor.shapes().symbols.at(*symbol);
      if (info.node == id && info.kind == SymbolInfo::Kind::DataDependent)
        found.emplace_back(port, axis);
    }
  }
  return found;
}

Status capNode(ModelEditor& editor, NodeId id, int64_t cap) {
  const Node& node = editor.node(id);
  const auto axes = findDataAxes(editor, id);
  const bool repeatsPort =
      std::ranges::adjacent_find(axes, {}, &std::pair<int, int64_t>::first) != axes.end();
  if (axes.empty() || repeatsPort)
    return fail(Errc::BadOption,
                "only a node that takes one size of its output from data can be capped");
  if (node.owner != kRoot)
    return fail(Errc::BadOption, "a node inside a subgraph cannot be capped");
  if (editor.graph().opset < NodeBuilder::kFirstOpset)
    return fail(Errc::BadOption, "a cap needs opset {} or later", NodeBuilder::kFirstOpset);
  Capper capper(editor, id, cap);
  const auto& first =
      editor.factsOf(node.inputs.empty() ? node.outputs.front() : node.inputs.front()).dims;
  const bool isStandard = node.domain.empty();
  capper.outputSize(isStandard && node.type == "Range"      ? capper.capRange()
                    : isStandard && node.type == "Compress" ? capper.capCompress()
                    : isStandard && node.type == "TopK"     ? capper.capTopK()
                    : isStandard && node.type == "NonZero" && first && !first->empty()
                        ? capper.capNonZero(std::ssize(*first))
                        : capper.padOutputs(axes));
  return {};
}

Result<std::vector<NodeId>> capSizes(ModelEditor& editor, const FixOptions& options) {
  std::vector<NodeId> capped;
  for (const auto& [name, cap] : options.caps) {
    const auto id = editor.findSuccessor(name);
    if (!id)
      return fail(Errc::BadOption, "{} needs no cap: it is constant or unused under this binding",
                  name);
    if (std::ranges::count(capped, *id) > 0)
      return fail(Errc::BadOption, "{} repeats another node that is capped; cap only one of them",
                  name);
    if (const Status done = capNode(editor, *id, cap); !done) return failIn(name, done.error());
    capped.push_back(*id);
  }
  return capped;
}

}  // namespace

const Rewrite kCap = {
    "cap", [](int64_t count) { return Message("padded {} outputs to a fixed size", count); },
    Rewrite::Role::ChangesResults, capSizes};

}  // namespace tilescope::rewrites
