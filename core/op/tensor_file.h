#pragma once

// A user's file of one tensor's values: NumPy's .npy, or the raw bytes of a .bin.

#include <filesystem>

#include "op/host_tensor.h"

namespace tilescope {

/// A raw file says nothing of its shape or its type.
bool isRawTensorFile(const std::filesystem::path& path);

/// Checks what can be checked without knowing the tensor.
Result<UserFile> openTensorFile(const std::filesystem::path& path);

/// Fails unless the file has the tensor's elements, or just those of an output that are checked.
Status checkTensorFile(const std::filesystem::path& path, const TensorSpec& spec);

/// `copy` is where this machine has the file.
Status readTensorFile(const UserFile& file, const std::filesystem::path& copy, HostTensor& tensor);

}  // namespace tilescope
