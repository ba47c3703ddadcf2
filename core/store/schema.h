#pragma once

#include "store/database.h"

namespace tilescope {

/// Brings an empty or older database up to date. Another program's, a newer release's or a
/// damaged one is refused before anything is written.
Status migrate(Database& database);

/// Reads the whole file.
Status checkPages(Database& database);

}  // namespace tilescope
