#pragma once

#include "rewrite/model_editor.h"

namespace tilescope {

/// Adds nodes before one node, and names them after it. Each function returns the name of the
/// tensor that it made. What can be folded is left for folding to do.
class NodeBuilder {
 public:
  using Names = std::vector<std::string>;
  using Integers = std::vector<std::pair<std::string, int64_t>>;

  /// Range, Mod and the scatters came with this opset.
  static constexpr int64_t kFirstOpset = 11;

  NodeBuilder(ModelEditor& editor, NodeId id) : editor_(editor), id_(id) {}

  std::string add(const std::string& type, const Names& inputs, const Integers& attributes = {});
  /// For an output whose name is given.
  void addAs(const std::string& output, const std::string& type, const Names& inputs,
             const Integers& attributes = {});
  /// Turns the node itself into another operator. It keeps its name and its outputs.
  void become(const std::string& type, const Names& inputs, const Integers& attributes = {});

  std::string constant(const Array& value);
  std::string list(const std::vector<int64_t>& values) { return constant(Array::list(values)); }
  std::string scalar(int64_t value) {
    return constant(Array::scalar(DataType::Int64, static_cast<double>(value)));
  }
  std::string cast(const std::string& x, DataType type);
  std::string reshape(const std::string& x, const std::vector<int64_t>& shape) {
    return add("Reshape", {x, list(shape)});
  }
  /// A Where that takes every type, which ONNX Runtime's does not.
  std::string select(const std::string& condition, const std::string& a, const std::string& b,
                     DataType type);
  /// 0, 1, … up to the number of elements of `x`.
  std::string countElementsOf(const std::string& x);
  /// The positions in `x` of the elements at `offsets`, one row for each axis, as NonZero has them.
  std::string unravel(const std::string& offsets, const std::string& x, int64_t rank);

 private:
  ModelEditor& editor_;
  NodeId id_;
};

}  // namespace tilescope
