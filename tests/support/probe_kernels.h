#pragma once

// Two kernels whose every habit is a number, run in this process and replayed.

#include "ascend_emu/emulator.h"

namespace tilescope {

/// z = x + y in float16. Sizes count elements.
struct AddProbe {
  int64_t elements = 1 << 20;
  int64_t blocks = 8;
  /// Of each block but the last, which takes the rest; 0 for equal shares.
  int64_t share = 0;
  int64_t tile = 8192, buffers = 2;
  /// Bytes of UB between the buffers of x and of y.
  int64_t gap = 256;
  /// A tile is copied in as rows of this length, and added in pieces of that; 0 for all at once.
  int64_t row = 0, piece = 0;
  int64_t usesScalars = 0, peeks = 0, bypassesL2 = 0, meets = 0;
  int64_t addsAtomically = 0, sharesInputs = 0;
  /// How often each sum is worked out.
  int64_t rounds = 1;
};

/// Reads a matrix of float16, `rows` rows to each block, in pieces of `height` × `width`.
struct CopyProbe {
  int64_t blocks, rows, columns, height, width;
};

class ProbeKernels {
 public:
  ProbeKernels();

  emu::Report run(AddProbe probe, bool records = true);
  emu::Report run(CopyProbe probe);

 private:
  emu::Report launch(const char* entry, int64_t blocks, int64_t elements, void* probe,
                     bool records);

  Library library_;
  emu::GlobalMemory memory_;
};

}  // namespace tilescope
