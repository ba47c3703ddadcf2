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

/// The key of the entries that `parseOnnxWithoutLoss` adds to a tensor's `external_data`. The value
/// is the number of a field that was left in the file, its offset and its length, with blanks
/// between.
inline constexpr std::string_view kDeferredFieldKey = "tilescope.deferred";

/// Parses a binary ONNX model for editing. It keeps every field, except that in place of a large
/// tensor's elements it notes where they lie in the stream.
Status parseOnnxWithoutLoss(google::protobuf::io::ZeroCopyInputStream& input,
                            const ImportLimits& limits, google::protobuf::Message& model);

}  // namespace tilescope
