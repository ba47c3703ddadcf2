#pragma once

#include <filesystem>

#include "base/result.h"
#include "graph/requests.h"

namespace tilescope {

/// Reads a CSV with one request per row and a column for each dimension, or for a whole shape
/// ("1x3x224x224"). A `count` column weights the rows. `columns`, if given, picks the dimensions.
Result<Requests> readRequestTable(const std::filesystem::path& path,
                                  const std::vector<std::string>& columns = {});

/// The names that `columns` may hold for this file.
Result<std::vector<std::string>> readRequestColumns(const std::filesystem::path& path);

}  // namespace tilescope
