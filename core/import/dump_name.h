#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tilescope {

/// The parts of `ge_proto_00000012_graph_3_Before_DSP.txt`.
struct DumpName {
  bool isProto;  ///< Otherwise `ge_onnx`. The two forms are numbered separately.
  int64_t index;
  std::optional<int64_t> graphId;
  std::string stage;
};

std::optional<DumpName> parseDumpName(std::string_view fileName);

}  // namespace tilescope
