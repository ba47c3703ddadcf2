// The Matmul object, and all else of Ascend C.
#pragma once

#include "kernel_operator.h"
#include "ts_emu/matmul.h"

namespace matmul = AscendC;
