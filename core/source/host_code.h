#pragma once

#include <string>
#include <string_view>

namespace tilescope {

/// Whether only host code includes a header of this name, as `acl/acl.h` or `vector`.
bool isHostHeader(std::string_view name);

/// Blanks out what only the host runs, and keeps every line in its place: host headers, the host's
/// tiling definitions, functions without a device qualifier, and whatever names a host library.
/// A source that shows no sign of host code stays as it is.
std::string withoutHostCode(std::string source);

}  // namespace tilescope
