#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/data_type.h"

namespace tilescope {

/// What a kernel may know of a graph node whose shapes are all fixed.
struct NodeView {
  struct Port {
    DataType type = DataType::Undefined;
    std::vector<int64_t> shape;
    /// The elements of a small integer constant.
    std::optional<std::vector<int64_t>> values;
  };

  /// GE and ONNX use some type names for different operators.
  bool isOnnx = false;
  std::string type;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  /// Integer attributes; a single integer is a list of one.
  std::map<std::string, std::vector<int64_t>> attributes;

  /// What some versions of an operator take as an attribute, and others as a constant input.
  std::optional<std::vector<int64_t>> attributeOrInput(const std::string& name,
                                                       size_t input) const {
    if (const auto found = attributes.find(name); found != attributes.end()) return found->second;
    return input < inputs.size() ? inputs[input].values : std::nullopt;
  }
};

}  // namespace tilescope
