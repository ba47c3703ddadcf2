#pragma once

#include <filesystem>
#include <vector>

#include "base/result.h"
#include "import/dump_name.h"

namespace tilescope {

struct DumpFile {
  std::filesystem::path path;
  DumpName name;
};

/// The dumps of one compilation, going by their file names.
struct DumpFolder {
  /// In the order that GE wrote them. A `ge_onnx` file is left out if `ge_proto` has its stage.
  std::vector<DumpFile> files;
  /// The one to partition: `Before_DSP`, or else the nearest to it.
  size_t best = 0;
  /// Which variables to set, if the useful stages are absent.
  Message advice;
};

/// Also looks one level down, where GE puts a folder for each process. Of several such folders it
/// takes the last by name.
Result<DumpFolder> scanDumpFolder(const std::filesystem::path& folder);

}  // namespace tilescope
