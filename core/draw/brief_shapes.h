#pragma once

#include "graph/shapes.h"

namespace tilescope {

/// Writes shapes with a letter for each free size, as "[B, S, 384]", so that no number need be cut.
class BriefShapes {
 public:
  /// Both must outlive it.
  BriefShapes(const Graph& graph, const Shapes& shapes);

  /// A long expression becomes "~H/2" if it is nearly that, and else "ƒ(H)".
  std::string sizeText(const Expr& size) const;
  std::string shapeText(TensorId tensor) const;
  /// "B = batch_size", for the inputs' sizes whose names are replaced.
  const std::vector<std::string>& key() const { return key_; }

 private:
  const Shapes& shapes_;
  std::map<std::string, std::string> aliases_;
  std::vector<std::string> key_;
};

}  // namespace tilescope
