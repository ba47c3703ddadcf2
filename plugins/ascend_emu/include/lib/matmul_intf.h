// Vector kernels include this without using the cube unit.
#pragma once

#include "kernel_operator.h"

namespace matmul = AscendC;
