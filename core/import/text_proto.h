#pragma once

#include <google/protobuf/io/zero_copy_stream.h>
#include <google/protobuf/message.h>

#include "import/limits.h"

namespace tilescope {

/// Parses protobuf text as a stream. Very long strings, which are weights, arrive empty. Unknown
/// fields and GE data types are skipped; the result warns of them.
Result<std::vector<Message>> parseTextProto(google::protobuf::io::ZeroCopyInputStream& input,
                                            const ImportLimits& limits,
                                            google::protobuf::Message& message);

/// The names of the fields at the top level of some protobuf text, as far as `prefix` shows.
std::vector<std::string_view> topLevelFields(std::string_view prefix);

}  // namespace tilescope
