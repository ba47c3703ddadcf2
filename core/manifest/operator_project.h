#pragma once

// What the folders around an Ascend C source say of it, if they are those of an operator project.

#include <filesystem>
#include <vector>

#include "base/data_type.h"
#include "base/result.h"

namespace tilescope {

struct OperatorProject {
  /// As the host's definition lists it.
  struct Tensor {
    std::string name;
    bool isOutput = false;
    bool isList = false;
    /// One for each combination of types that the operator is built for.
    std::vector<DataType> types;
  };

  /// The file that has the entry.
  std::filesystem::path source;
  /// Those that its includes need, besides each file's own.
  std::vector<std::filesystem::path> includeFolders;
  /// Names that its build may define.
  std::vector<std::string> buildMacros;
  /// The host's headers that define tiling structs. A source outside a project has none of the
  /// rest.
  std::vector<std::filesystem::path> tilingHeaders;
  std::vector<Tensor> tensors;
  bool hasAutoSync = true;
};

/// `path` is a source file, or a folder that has or is `op_kernel`.
Result<OperatorProject> readOperatorProject(const std::filesystem::path& path);

}  // namespace tilescope
