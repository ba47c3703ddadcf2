#pragma once

#include "rewrite/model_editor.h"
#include "rewrite/seams.h"

namespace tilescope {

/// The model of each piece. Tensors keep their names, and a size that depends on data becomes a
/// dimension with the name that `nameDataSizes` gives it.
std::vector<OnnxModel> cutIntoPieces(const ModelEditor& editor, const Seams& seams);

}  // namespace tilescope
