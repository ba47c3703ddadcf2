#pragma once

// NumPy's .npy files, for users' own inputs.

#include <filesystem>

#include "op/host_tensor.h"

namespace tilescope {

struct NpyHeader {
  DataType type;
  std::vector<int64_t> shape;
  bool isBigEndian = false;
  bool isColumnMajor = false;
  int64_t dataOffset = 0;
};

/// Also checks that the file is long enough. Errors name the file.
Result<NpyHeader> readNpyHeader(const std::filesystem::path& path);

/// Fills `tensor`, which must have as many elements. Floats of another type are rounded; an
/// integer that `tensor` cannot hold is an error.
Status readNpy(const std::filesystem::path& path, HostTensor& tensor);

}  // namespace tilescope
