#pragma once

#include "graph/graph.h"

namespace tilescope {

/// What a compile that failed has printed.
struct AtcError {
  /// As "E10035"; empty if it printed none.
  std::string code;
  /// All from the code on, or else the end of the log.
  std::string text;
  /// The path of the first node of the graph that the text names; empty if it names none.
  std::string node;
  Message remedy;

  Message description() const;
};

AtcError parseAtcError(std::string_view log, const Graph& graph);

}  // namespace tilescope
