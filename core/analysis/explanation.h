#pragma once

#include "analysis/analysis.h"
#include "analysis/cause_groups.h"
#include "analysis/work.h"

namespace tilescope {

struct Link {
  NodeId node;
  Reason reason;
};

/// Why one node is dynamic. Each link's reason points at the next link's node.
struct Chain {
  std::vector<Link> links;
  /// What the last link comes down to. Empty only if its reason is an option, or GE's own cut.
  CauseSet causes;
};

/// Causes that must all go before some nodes turn static.
struct Remedy {
  CauseSet causes;
  /// The dynamic nodes whose chains end at one or more of the causes, and those freed.
  std::vector<NodeId> affected;
  /// The nodes that are no longer dynamic when the graph is cut again under `settings`.
  std::vector<NodeId> freed;
  /// Dimensions are bound to sample sizes where the model allows; other causes are taken as
  /// removed.
  Settings settings;
};

struct Explanation {
  struct Weight {
    CauseId cause;
    int64_t affected;
    /// Of the nodes that it affects.
    Work work;
  };

  struct Group {
    CauseGroup members;
    /// A node that several of them affect counts once.
    int64_t affected;
    Work work;
  };

  /// Every cause that affects a node, the widest first.
  std::vector<Weight> causes;
  /// The same causes, with those of one pattern together.
  std::vector<Group> groups;
  /// The remedy that frees most comes first. No set is listed if a part of it frees as much.
  std::vector<Remedy> remedies;
};

}  // namespace tilescope
