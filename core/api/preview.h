#pragma once

#include "api/fix.h"

namespace tilescope::api {

struct RewritePreview {
  /// Under these, the graph is cut as it would be with the causes gone.
  Settings settings;
  /// What `fix` would do about them.
  Message description;
};

/// Rewrites the model in memory, to see whether that removes these causes of the source's graph. It
/// fails if it does not. A free dimension is bound to a sample size, for the user to change.
Result<RewritePreview> previewRewrite(Services& services, const FixRequest& request,
                                      const std::vector<CauseId>& causes,
                                      const Monitor& monitor = {});

}  // namespace tilescope::api
