#include "analysis/work.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "analysis/gears.h"
#include "base/text.h"
#include "graph/axis_use.h"
#include "graph/sample_sizes.h"

namespace tilescope {
namespace flops {

using Sizes = std::vector<double>;

double productOf(const Sizes& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), 1.0, std::multiplies());
}

/// The shapes of a graph, with a size assumed for each one that is not known.
class AssumedShapes {
 public:
  AssumedShapes(const Graph& graph, const Shapes& shapes) : graph_(graph), shapes_(shapes) {
    for (const InputDim& dim : shapes.inputs.namedDims()) {
      const int64_t usual = namesBatch(dim.name) ? 1 : kAssumedSize;
      inputSizes_[dim.name] = dim.range.max >= 0 ? dim.range.max : std::max(usual, dim.range.min);
    }
  }

  Sizes of(TensorId id) const {
    if (id == kNone) return {0};
    // GE's layouts, such as NC1HWC0, pad and tile the axes that the arithmetic goes by.
    const auto& stored = graph_.tensors[id].stored;
    const bool hasOrigin = stored && stored->originShape && !stored->originShape->empty();
    const auto& dims = hasOrigin ? Dims(stored->originShape->begin(), stored->originShape->end())
                                 : shapes_.tensors[id].dims.value_or(Dims{kAssumedSize});
    Sizes sizes;
    for (const Expr& dim : dims) {
      const int64_t size = samples_.valueOf(dim).value_or(-1);
      sizes.push_back(static_cast<double>(size < 0 ? kAssumedSize : size));
    }
    return sizes;
  }

  double bytesOf(TensorId id) const {
    return productOf(of(id)) * static_cast<double>(bitsOf(shapes_.tensors[id].type)) / 8;
  }

 private:
  const Graph& graph_;
  const Shapes& shapes_;
  std::map<std::string, int64_t> inputSizes_;
  SampleSizes samples_{[this](const std::string& symbol) {
    const auto size = inputSizes_.find(symbol);
    return size != inputSizes_.end() ? size->second : kAssumedSize;
  }};
};

struct Operands {
  const Node& node;
  const AssumedShapes& shapes;

  Sizes input(size_t port) const {
    return shapes.of(port < node.inputs.size() ? node.inputs[port] : kNone);
  }
  Sizes output() const { return shapes.of(node.outputs.empty() ? kNone : node.outputs.front()); }
  double inputs(size_t port = 0) const { return productOf(input(port)); }
  double outputs() const { return productOf(output()); }
  /// A negative axis counts from the end. 1 if the input has no such axis.
  double size(size_t port, int64_t axis) const {
    const Sizes sizes = input(port);
    if (axis < 0) axis += std::ssize(sizes);
    return axis >= 0 && axis < std::ssize(sizes) ? std::max(1.0, sizes[axis]) : 1;
  }
};

double matMul(const Operands& x) {
  const auto isSet = [&](const char* name) { return x.node.attributes.isTrue(name); };
  const bool isTransposed = isSet("transA") || isSet("transpose_x1") || isSet("adj_x1");
  return 2 * x.outputs() * x.size(0, isTransposed ? -2 : -1);
}

double convolution(const Operands& x) {
  const size_t weights = x.node.type == "QLinearConv" ? 3 : 1;
  // In a dump the filter may be HWCN, with the output channels last.
  const bool isChannelsLast = x.node.attributes.text("data_format") == "NHWC";
  return 2 * x.outputs() * x.inputs(weights) / x.size(weights, isChannelsLast ? -1 : 0);
}

double einsum(const Operands& x) {
  const std::string_view equation = x.node.attributes.text("equation");
  const auto terms = splitAt(equation.substr(0, equation.find("->")), ",");
  std::map<char, double> sizes;
  for (size_t port = 0; port < terms.size(); ++port) {
    for (int64_t at = 0; at < std::ssize(terms[port]); ++at) {
      const bool followsEllipsis = terms[port].substr(0, at).find('.') != std::string_view::npos;
      sizes[terms[port][at]] = x.size(port, followsEllipsis ? at - std::ssize(terms[port]) : at);
    }
  }
  double summed = 1;
  const size_t arrow = equation.find("->");
  for (const auto& [label, size] : sizes) {
    const bool isKept = arrow != std::string_view::npos
                            ? equation.find(label, arrow) != std::string_view::npos
                            : std::ranges::count(equation, label) == 1;
    if (label != '.' && !isKept) summed *= size;
  }
  return 2 * x.outputs() * summed;
}

double pooling(const Operands& x) {
  const auto* window = x.node.attributes.get<std::vector<int64_t>>("kernel_shape");
  return window != nullptr ? x.outputs() * productOf({window->begin(), window->end()}) : x.inputs();
}

using Rule = double (*)(const Operands&);

std::unordered_map<std::string_view, Rule> makeRules() {
  std::unordered_map<std::string_view, Rule> rules;
  const auto add = [&](std::string_view types, Rule rule) {
    for (const std::string_view type : splitAt(types, " ")) rules[type] = rule;
  };
  using X = const Operands&;
  add("BatchMatMul BatchMatMulV2 BatchMatMulV3 DynamicQuantizeMatMul FusedGemm FusedMatMul Gemm "
      "MatMul MatMulInteger MatMulIntegerToFloat MatMulNBits MatMulV2 MatMulV3 QGemm QLinearMatMul",
      matMul);
  add("Conv Conv2D Conv3D ConvInteger FusedConv QLinearConv", convolution);
  add("ConvTranspose", [](X x) { return 2 * x.inputs() * x.inputs(1) / x.size(1, 0); });
  add("Einsum", einsum);
  add("DynamicQuantizeLSTM GRU LSTM RNN",
      [](X x) { return 2 * x.inputs() / x.size(0, -1) * (x.inputs(1) + x.inputs(2)); });
  add("Attention GroupQueryAttention MultiHeadAttention",
      [](X x) { return 4 * x.outputs() * x.size(x.node.domain.empty() ? 1 : 0, -2); });
  add("AveragePool LpPool MaxPool", pooling);
  add("ArgMax ArgMin CumSum GlobalAveragePool GlobalMaxPool TopK", [](X x) { return x.inputs(); });
  add("BatchNormalization", [](X x) { return 2 * x.inputs(); });
  add("GroupNormalization InstanceNormalization LayerNorm LayerNormalization LogSoftmax "
      "RMSNormalization SimplifiedLayerNormalization SkipLayerNormalization "
      "SkipSimplifiedLayerNormalization Softmax SoftmaxV2",
      [](X x) { return 5 * x.inputs(); });
  add("Maximum Minimum RealDiv", [](X x) { return x.outputs(); });
  add("Cast CastLike Dropout Identity", [](X /*x*/) { return 0.0; });
  return rules;
}

double flopsOf(const Operands& x) {
  static const auto kRules = makeRules();
  if (const auto rule = kRules.find(x.node.type); rule != kRules.end()) return rule->second(x);
  if (x.node.type.starts_with("Reduce")) return x.inputs();
  return isElementwise(x.node) ? x.outputs() : 0;
}

}  // namespace flops

Work GraphWork::of(const std::vector<NodeId>& ids) const {
  Work sum;
  for (const NodeId id : ids) sum += nodes[id];
  return sum;
}

std::vector<double> countTensorBytes(const Graph& graph, const Shapes& shapes) {
  const flops::AssumedShapes assumed(graph, shapes);
  std::vector<double> bytes(graph.tensors.size());
  for (TensorId id = 0; id < std::ssize(bytes); ++id) bytes[id] = assumed.bytesOf(id);
  return bytes;
}

std::vector<Work> countNodeWork(const Graph& graph, const Shapes& shapes) {
  const flops::AssumedShapes assumed(graph, shapes);
  const std::vector<double> bytes = countTensorBytes(graph, shapes);
  std::vector<Work> work(graph.nodes.size());
  for (NodeId id = 0; id < std::ssize(work); ++id) {
    const Node& node = graph.nodes[id];
    if (node.isImplicit || node.isConstant()) continue;
    work[id].flops = flops::flopsOf({node, assumed});
    for (const auto* tensors : {&node.inputs, &node.outputs}) {
      for (const TensorId tensor : *tensors) {
        if (tensor != kNone) work[id] += {0, bytes[tensor], !shapes.tensors[tensor].isStatic()};
      }
    }
  }
  return work;
}

GraphWork countWork(const Analysis& analysis) {
  const Partition& partition = analysis.partition();
  GraphWork work{analysis.nodeWork()};
  double staticFlops = 0;
  for (NodeId id = 0; id < std::ssize(work.nodes); ++id) {
    if (id >= std::ssize(partition.placements) || !partition.runs(id)) {
      work.nodes[id] = {};
      continue;
    }
    work.total += work.nodes[id];
    if (partition.placements[id] == Placement::Static) staticFlops += work.nodes[id].flops;
  }
  work.staticFlopsShare =
      work.total.flops > 0 ? staticFlops / work.total.flops : partition.staticShare();
  return work;
}

std::string amountText(double amount, std::string_view unit) {
  constexpr std::string_view kPrefixes = "kMGTPE";
  size_t steps = 0;
  for (; amount >= 999.5 && steps < kPrefixes.size(); ++steps) amount /= 1000;
  return steps == 0 ? fmt::format("{:.0f} {}", amount, unit)
                    : fmt::format("{:.3g} {}{}", amount, kPrefixes[steps - 1], unit);
}

}  // namespace tilescope
