#pragma once

// The CSV files of msprof and of torch_npu's profiler.

#include <filesystem>
#include <vector>

#include "base/data_type.h"
#include "base/result.h"

namespace tilescope {

struct Profile {
  /// What a row is: one task, all tasks of an operator type, or all calls of a host function.
  enum class Kind : uint8_t { Tasks, Operators, HostCalls };

  struct Tensor {
    DataType type;
    std::vector<int64_t> shape;
    /// FRACTAL_NZ: its last four sizes are columns / w, rows / 16, 16 and w.
    bool isFractal = false;

    bool operator==(const Tensor&) const = default;
  };
  /// What rows of one kernel have in common, kept once.
  struct Kernel {
    std::string name;
    std::string type;
    std::string core;
    /// Empty if the file does not say.
    std::string model;
    /// 0 if unknown.
    int64_t blocks = 0;
    /// Both are empty if the file has no shapes for it.
    std::vector<Tensor> inputs, outputs;

    /// The size of all its tensors; 0 if a size is unknown.
    int64_t bytes() const;
  };
  struct Row {
    int32_t kernel;
    int64_t count;
    double timeUs;
    double waitUs;
    /// Negative if the file does not say.
    double startUs;
  };

  Kind kind = Kind::Tasks;
  int64_t columns = 0;
  std::string timeColumn;
  std::vector<Kernel> kernels;
  std::vector<Row> rows;
  std::vector<Message> warnings;

  double totalUs() const;
};

std::string_view nameOf(Profile::Kind kind);

}  // namespace tilescope
