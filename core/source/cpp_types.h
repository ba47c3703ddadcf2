#pragma once

// Element types by the names that Ascend C and CANN's host code give them.

#include <optional>
#include <string_view>

#include "base/data_type.h"

namespace tilescope {

/// "half"; empty for a type that has none.
std::string_view cppNameOf(DataType type);
/// "DT_FLOAT16".
std::string_view geNameOf(DataType type);

/// Takes either of those, and also C's own names, such as "unsigned int".
std::optional<DataType> parseCppType(std::string_view name);

}  // namespace tilescope
