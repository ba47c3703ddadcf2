#pragma once

// The colours and words of a Picture's boxes under one Analysis.

#include "draw/brief_shapes.h"
#include "draw/picture.h"

namespace tilescope {

/// As "#rrggbb". The hues are Okabe and Ito's, which stay apart for colour-blind readers.
struct NodeColours {
  const char* fill;
  const char* line;
};

/// Neighbouring clusters get different shades.
NodeColours coloursOf(Placement placement, int32_t cluster = 0);

enum class ColourBy : uint8_t { Cluster, Cause, Engine, Time };

/// Sorts the nodes into a few classes. A badge repeats each one's colour.
struct Colouring {
  struct Key {
    std::string badge;
    Message meaning;
    NodeColours colours;
  };

  /// `timesUs` are imported, and by node. Without them, every node is in the class "no row".
  Colouring(const Analysis& analysis, ColourBy basis, std::vector<double> timesUs = {});

  ColourBy by;
  std::vector<Key> legend;
  /// By node: an index into `legend`.
  std::vector<uint8_t> classes;
  std::vector<double> times;
};

struct NodeStyle {
  std::string title;     ///< A node's type, or a group's label.
  std::string subtitle;  ///< A node's name, or a group's size.
  std::string detail;    ///< A node's first shape, or a group's static share.
  /// By cluster, "S2" or "D5": static or dynamic, and the cluster. "?" if not inferred.
  std::string badge;
  NodeColours colours;
  /// For a group: the share of each class of the legend.
  std::vector<double> shares;
  /// A node's weights and main attributes.
  std::string parameters;
  /// The colour of a node's kind of operator; null if it has none.
  const char* stripe = nullptr;
  /// By cluster: the one that the node is in, or all of the group's nodes that run; else kNone.
  int32_t cluster = kNone;
};

NodeStyle styleOf(const Analysis& analysis, NodeId id, const Colouring& colouring);
/// One for each box. Shapes are brief, and names leave out the scope that their group shares.
std::vector<NodeStyle> stylesOf(const Analysis& analysis, const Picture& picture,
                                const Colouring& colouring, const BriefShapes& brief);

/// How many of the nodes that run the outline leaves out.
int64_t countHidden(const Analysis& analysis, const Outline& outline);

}  // namespace tilescope
