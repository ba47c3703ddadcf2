#pragma once

#include <filesystem>

#include "graph/graph.h"
#include "import/limits.h"

namespace tilescope {

/// Reads a graph in any supported format, plain or gzipped, going by its content alone. Weights are
/// skipped as they stream past. An error names the file and the cause.
Result<Graph> importGraph(const std::filesystem::path& path, const ImportLimits& limits = {});

}  // namespace tilescope
