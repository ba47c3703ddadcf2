// Ascend C as Tilescope's emulator runs it on the host. docs/emulator.md lists
// what it has. No header here includes the C library, since kernels are named after its functions.
#pragma once

#include "ts_emu/comparisons.h"
#include "ts_emu/copies.h"
#include "ts_emu/cores.h"
#include "ts_emu/cube.h"
#include "ts_emu/elementwise.h"
#include "ts_emu/maths.h"
#include "ts_emu/moves.h"
#include "ts_emu/norms.h"
#include "ts_emu/printing.h"
#include "ts_emu/queues.h"
#include "ts_emu/reductions.h"
#include "ts_emu/shapes.h"
#include "ts_emu/sorting.h"
#include "ts_emu/tensor_lists.h"
#include "ts_emu/transposes.h"
