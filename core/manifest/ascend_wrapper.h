#pragma once

// An Ascend C entry is launched through a generated one, which takes the tensors and one record, as
// every plug-in passes them. The compiler thereby checks the entry's signature.

#include "manifest/manifest.h"
#include "source/declarations.h"

namespace tilescope {

inline constexpr const char* kWrapperEntry = "tilescope_entry";

/// Where a compiler's message about the call is to point.
struct WrapperPlace {
  std::string file;
  int64_t line;
};

/// The whole text to compile: a prelude, the tiling structs that only the host declares, `source`
/// without its host code, and the wrapper. `hostHeader` is the text that has such structs, if any.
Result<std::string> wrapAscendSource(const Manifest& manifest, const std::string& source,
                                     const std::string& hostHeader, const WrapperPlace& place);

/// What that text needs to know of one Plan. The record has the scalars from `scalarsAt` on.
Result<std::vector<std::string>> wrapperDefines(const Manifest& manifest, DataType type,
                                                const Scope& scope, int64_t tilingBytes,
                                                int64_t scalarsAt);

/// The tiling structs of the high-level calls, which Ascend C itself declares.
const Declarations& libraryTilings();

}  // namespace tilescope
