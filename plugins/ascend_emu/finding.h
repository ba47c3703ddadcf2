#pragma once

#include "base/message.h"
#include "ts_emu/machine.h"

namespace tilescope::emu {

using namespace ts_emu;

inline constexpr int64_t kBlockBytes = 32;

/// What a kernel did that a chip would punish. It is thrown, to unwind the kernel.
struct Finding {
  enum class Kind : uint8_t {
    UbOverflow,
    Misalignment,
    OutOfBounds,
    UnsupportedType,
    BadArgument,
    QueueMisuse,
    MissingFlag,
    UnmatchedFlag,
    CoresOverlap,
  };

  Kind kind;
  Where where;
  Message detail;
};

inline Message placeText(Where where) { return {"{}:{}", where.file, where.line}; }

}  // namespace tilescope::emu
