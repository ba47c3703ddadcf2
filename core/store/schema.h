#pragma once

#include "store/database.h"

namespace tilescope {

/// Brings an empty or older database up to date. Another program's, or a newer release's, is
/// refused before anything is written.
Status migrate(Database& database);

}  // namespace tilescope
