#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/data_type.h"
#include "expr/expr.h"

namespace tilescope {

/// What a kernel may know of a graph node.
struct NodeView {
  struct Port {
    DataType type = DataType::Undefined;
    /// A free size stands in as 1.
    std::vector<int64_t> shape;
    /// Nothing if the rank is unknown.
    std::optional<std::vector<Expr>> dims;
    /// The elements of a small integer constant.
    std::optional<std::vector<int64_t>> values;
    /// The shape before a device's layout, such as FRACTAL_NZ, cut and padded it; if that is known.
    std::optional<std::vector<int64_t>> plainShape;
  };

  /// GE and ONNX use some type names for different operators.
  bool isOnnx = false;
  bool hasFreeSizes = false;
  std::string type;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  /// Integer attributes; a single integer or a boolean is a list of one.
  std::map<std::string, std::vector<int64_t>> attributes;

  /// What some versions of an operator take as an attribute, and others as a constant input.
  std::optional<std::vector<int64_t>> attributeOrInput(const std::string& name,
                                                       size_t input) const {
    if (const auto found = attributes.find(name); found != attributes.end()) return found->second;
    return input < inputs.size() ? inputs[input].values : std::nullopt;
  }
};

}  // namespace tilescope
