#pragma once

#include <google/protobuf/io/zero_copy_stream.h>
#include <google/protobuf/message.h>

#include <optional>

#include "import/limits.h"

namespace tilescope {

/// Parses a binary ONNX or GE message, but never holds its weights: their fields are dropped from
/// the stream before protobuf sees it. With no `length`, the message runs to the end of the stream.
Status parseBinaryProto(google::protobuf::io::ZeroCopyInputStream& input, std::optional<int> length,
                        const ImportLimits& limits, google::protobuf::Message& message);

}  // namespace tilescope
