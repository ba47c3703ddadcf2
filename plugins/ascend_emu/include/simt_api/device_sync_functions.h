#pragma once

#include "simt_api/common_functions.h"

inline void asc_syncthreads() { ts_emu::core->syncThreads(); }
